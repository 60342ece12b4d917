package dev.roundtrip.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.stock.StockAdjustment;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockCounts;
import dev.roundtrip.api.stock.StockPage;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.inventory.kafka.InventoryWorker;
import dev.roundtrip.inventory.kafka.Stockroom;
import dev.roundtrip.inventory.kafka.WarehouseTotals;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Order;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;

/** Setting, adjusting and reading stock. */
final class StockRoutes {
  /** A warehouse's owner of an earlier format knows neither, and would ignore what is expected. */
  private static final int CHECKED_AND_BULK_COUNTS = 2;

  private final PartitionRouter<InventoryWorker> router;
  private final Upgrade upgrade;

  StockRoutes(PartitionRouter<InventoryWorker> router, Upgrade upgrade) {
    this.router = router;
    this.upgrade = upgrade;
  }

  void addTo(Api api) {
    api.serve(StockApi.READ, Access.READ, this::read);
    api.serve(StockApi.SET, Access.HANDLE, this::set);
    api.serve(StockApi.SET_MANY, Access.HANDLE, this::setMany);
    api.serve(StockApi.ADJUST, Access.HANDLE, this::adjust);
    api.serve(StockApi.LIST, Access.SURVEY, this::list);
    api.serve(StockApi.TOTALS, Access.SURVEY, this::totals);
  }

  private CompletionStage<Reply> read(Request request) {
    String sku = request.id("sku");
    return ask(
        request,
        (stockroom, warehouse) ->
            stockroom
                .view(warehouse, sku)
                .orElseThrow(() -> new Problem(404, "This warehouse has no such SKU.", "sku")));
  }

  private CompletionStage<Reply> set(Request request) {
    String sku = request.id("sku");
    StockCount body = request.body(StockCount.class);
    check(body, "");
    if (body.expectedOnHand() != null) {
      upgrade.require(CHECKED_AND_BULK_COUNTS, "A count with expectedOnHand");
    }
    return ask(
        request,
        (stockroom, warehouse) -> stockroom.set(warehouse, sku, body, request.caller().name()));
  }

  private CompletionStage<Reply> setMany(Request request) {
    List<StockCounts.SkuCount> counts = request.body(StockCounts.class).counts();
    Set<String> skus = new HashSet<>();
    for (StockCounts.SkuCount each : counts) {
      String path = "counts[" + skus.size() + "].";
      check(each.count(), path);
      if (!skus.add(each.sku())) {
        throw Problem.invalid(path + "sku", "is counted twice. Keep one count. None was taken");
      }
    }
    upgrade.require(CHECKED_AND_BULK_COUNTS, "Counting in bulk");
    return ask(
        request,
        (stockroom, warehouse) -> stockroom.setAll(warehouse, counts, request.caller().name()));
  }

  private static void check(StockCount count, String path) {
    boolean tracked = requireNonNullElse(count.tracked(), true);
    if (tracked == (count.onHand() == null)) {
      throw Problem.invalid(
          path + "onHand",
          tracked ? "is missing" : "cannot be given for a SKU that is not tracked");
    }
  }

  private CompletionStage<Reply> adjust(Request request) {
    String sku = request.id("sku");
    StockAdjustment body = request.body(StockAdjustment.class);
    return ask(
        request,
        (stockroom, warehouse) ->
            stockroom.adjust(
                warehouse, sku, body.id(), body.change(), body.reason(), request.caller().name()));
  }

  private CompletionStage<Reply> list(Request request) {
    String prefix = request.query(Parameter.PREFIX).orElse("");
    Optional<String> after = request.query(Parameter.AFTER);
    int limit = request.count(Parameter.LIMIT);
    return ask(
        request,
        (stockroom, warehouse) -> {
          List<StockView> found = stockroom.list(warehouse, prefix, after, limit + 1);
          return found.size() > limit
              ? new StockPage(found.subList(0, limit), found.get(limit - 1).sku())
              : new StockPage(found, null);
        });
  }

  private CompletionStage<Reply> totals(Request request) {
    return router.gather(
        request,
        StockTotals.class,
        worker ->
            new StockTotals(worker.stockroom().totals().stream().map(StockRoutes::viewOf).toList()),
        parts ->
            Reply.ok(
                new StockTotals(
                    parts.stream()
                        .flatMap(part -> part.warehouses().stream())
                        .sorted(Comparator.comparing(StockTotals.Warehouse::warehouse))
                        .toList())));
  }

  private static StockTotals.Warehouse viewOf(WarehouseTotals stored) {
    return new StockTotals.Warehouse(
        stored.warehouse(),
        stored.sequence(),
        stored.skus(),
        stored.onHand(),
        stored.confirming(),
        stored.confirmed());
  }

  private CompletionStage<Reply> ask(
      Request request, BiFunction<Stockroom, String, Object> answer) {
    String warehouse = request.queryId(StockApi.WAREHOUSE).orElse(Order.MAIN_WAREHOUSE);
    return router.ask(
        request, warehouse, worker -> Reply.ok(answer.apply(worker.stockroom(), warehouse)));
  }
}
