package dev.roundtrip.inventory;

import dev.roundtrip.inventory.kafka.InventoryWorker;
import dev.roundtrip.inventory.kafka.StockView;
import dev.roundtrip.inventory.kafka.Stockroom;
import dev.roundtrip.inventory.kafka.WarehouseTotals;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Order;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Setting, adjusting and reading stock. */
final class StockRoutes {
  private static final int MAX_PAGE = 1000;
  private static final int MAX_REASON = 500;

  record Page(List<StockView> stock, @Nullable String next) {}

  record Totals(List<WarehouseTotals> warehouses) {}

  private final PartitionRouter<InventoryWorker> router;

  StockRoutes(PartitionRouter<InventoryWorker> router) {
    this.router = router;
  }

  void addTo(Api api) {
    api.get("/stock/{sku}", Access.READ, this::read);
    api.put("/stock/{sku}", Access.OPERATE, this::set);
    api.post("/stock/{sku}/adjustments", Access.OPERATE, this::adjust);
    api.get("/stock", Access.INSPECT, this::list);
    api.get("/status/stock", Access.INSPECT, this::totals);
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
    Fields body = request.fields("onHand", "tracked");
    boolean tracked = body.flag("tracked", true);
    if (!tracked && body.has("onHand")) {
      throw body.invalid("onHand", "cannot be given for a SKU that is not tracked");
    }
    OptionalLong onHand =
        tracked
            ? OptionalLong.of(body.wholeNumber("onHand", 0, Level.MAX_ON_HAND))
            : OptionalLong.empty();
    return ask(
        request,
        (stockroom, warehouse) -> stockroom.set(warehouse, sku, onHand, request.caller().name()));
  }

  private CompletionStage<Reply> adjust(Request request) {
    String sku = request.id("sku");
    Fields body = request.fields("id", "change", "reason");
    String id = body.id("id");
    long change = body.wholeNumber("change", -Level.MAX_ON_HAND, Level.MAX_ON_HAND);
    String reason = body.text("reason", MAX_REASON);
    return ask(
        request,
        (stockroom, warehouse) ->
            stockroom.adjust(warehouse, sku, id, change, reason, request.caller().name()));
  }

  private CompletionStage<Reply> list(Request request) {
    String prefix = request.query("prefix").orElse("");
    Optional<String> after = request.query("after");
    int limit = request.count("limit", 100, MAX_PAGE);
    return ask(
        request,
        (stockroom, warehouse) -> {
          List<StockView> found = stockroom.list(warehouse, prefix, after, limit + 1);
          return found.size() > limit
              ? new Page(found.subList(0, limit), found.get(limit - 1).sku())
              : new Page(found, null);
        });
  }

  private CompletionStage<Reply> totals(Request request) {
    return router.gather(
        request,
        Totals.class,
        worker -> new Totals(worker.stockroom().totals()),
        parts ->
            Reply.ok(
                new Totals(
                    parts.stream()
                        .flatMap(part -> part.warehouses().stream())
                        .sorted(Comparator.comparing(WarehouseTotals::warehouse))
                        .toList())));
  }

  private CompletionStage<Reply> ask(
      Request request, BiFunction<Stockroom, String, Object> answer) {
    String warehouse = request.queryId("warehouse").orElse(Order.MAIN_WAREHOUSE);
    return router.ask(
        request, warehouse, worker -> Reply.ok(answer.apply(worker.stockroom(), warehouse)));
  }
}
