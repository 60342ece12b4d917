package dev.roundtrip.importer.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.stock.StockAdjustment;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.importer.ConcurrentCalls;
import dev.roundtrip.importer.ImportProgress;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What importing a file would do: its orders that Roundtrip does not have yet, and their needs. */
public final class ImportPlan {
  private record Shelf(String warehouse, String sku) {}

  private final OrderFile file;
  private final Map<Shelf, Long> needs = new LinkedHashMap<>();
  private final Map<String, Long> charges = new TreeMap<>();
  private final Map<String, Long> paidElsewhere = new TreeMap<>();
  private long orders;
  private long units;

  /** {@code placed} tells whether Roundtrip has an order already. */
  ImportPlan(OrderFile file, Predicate<String> placed, ImportProgress progress) {
    this.file = file;
    Runnable step = progress.begin("Checking", file.saleIds().size());
    ConcurrentCalls.each(
        file.saleIds(),
        placed::test,
        (orderId, known) -> {
          if (!known) {
            add(file.order(orderId));
          }
          step.run();
        });
  }

  /** The plan for a Roundtrip that has none of the file's orders. */
  public static ImportPlan ofAll(OrderFile file, ImportProgress progress) {
    return new ImportPlan(file, orderId -> false, progress);
  }

  private void add(Order order) {
    orders++;
    (file.paid() ? paidElsewhere : charges).merge(order.currency(), order.amount(), Math::addExact);
    for (Line line : order.lines()) {
      units += line.quantity();
      if (line.goods()) {
        needs.merge(new Shelf(order.warehouse().intern(), line.sku()), line.quantity(), Long::sum);
      }
    }
  }

  public long orders() {
    return orders;
  }

  public long alreadyPlaced() {
    return file.saleIds().size() - orders;
  }

  public long units() {
    return units;
  }

  public Map<String, Long> paidElsewhere() {
    return paidElsewhere;
  }

  public Map<String, Long> charges() {
    return charges;
  }

  /**
   * Adds what the new orders need, once for each file and SKU. No order is placed until this has
   * ended, so an earlier run's adjustment covers whatever that run left unplaced.
   */
  void addStock(Client inventory, ImportProgress progress) {
    Runnable step = progress.begin("Adding stock", needs.size());
    ConcurrentCalls.each(
        needs.entrySet(),
        need -> add(inventory, need.getKey(), need.getValue()),
        (need, conflict) -> step.run());
  }

  /** A conflict means that an earlier run added more under this id, or the SKU is not tracked. */
  private Optional<String> add(Client inventory, Shelf shelf, long quantity) {
    Call<StockView> adjustment =
        StockApi.ADJUST
            .with(
                new StockAdjustment("import-" + file.fingerprint(), quantity, "--add-stock"),
                shelf.sku())
            .where(StockApi.WAREHOUSE, shelf.warehouse());
    return RefusedException.caught(() -> inventory.call(adjustment), 409);
  }

  /** The SKUs of which there is too little, or that are not known at all. */
  public List<String> shortages(Client inventory) {
    List<String> skus = new ArrayList<>();
    ConcurrentCalls.each(
        needs.keySet(),
        shelf ->
            inventory.find(
                StockApi.READ.of(shelf.sku()).where(StockApi.WAREHOUSE, shelf.warehouse())),
        (shelf, stock) -> {
          if (stock.filter(level -> covers(level, needs.getOrDefault(shelf, 0L))).isEmpty()) {
            skus.add(shelf.sku());
          }
        });
    return skus;
  }

  private static boolean covers(StockView stock, long quantity) {
    return !stock.tracked() || stock.available() >= quantity;
  }
}
