package dev.roundtrip.inventory.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockCounts.SkuCount;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.runtime.kafka.TestTopology;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulkCountsTest {
  /** Java and the store put the last three in different orders. */
  private static final List<String> LETTERS = List.of("a", "b", "ｚ", "🍵", "\uDBFF\uDFFF");

  private final Random random = new Random(21);

  @Test
  void noKnownSkuIsTakenForANewOne(@TempDir Path state) {
    InventoryTopology topology =
        InventoryTopology.of(TestTopology.KAFKA, 1, new HoldRules(Duration.ofSeconds(10)));
    Map<String, Map<String, Long>> shelves = new HashMap<>();
    try (TestTopology service = new TestTopology(state, topology.stages())) {
      for (int batch = 0; batch < 300; batch++) {
        String warehouse = "w" + random.nextInt(12);
        Map<String, Long> shelf = shelves.computeIfAbsent(warehouse, first -> new HashMap<>());
        List<SkuCount> counts =
            Stream.generate(() -> letter() + letter())
                .distinct()
                .limit(1 + random.nextInt(3))
                .map(sku -> StockCount.of(random.nextInt(1000)).named(sku))
                .toList();
        counts.forEach(count -> shelf.put(count.sku(), count.onHand()));

        List<WarehouseTotals> totals =
            service.ask(
                topology.warehouses(),
                worker -> {
                  Stockroom room = worker.stockroom();
                  room.setAll(warehouse, counts, "operator");
                  return room.totals();
                });

        assertThat(totals)
            .filteredOn(sum -> sum.warehouse().equals(warehouse))
            .singleElement()
            .returns((long) shelf.size(), WarehouseTotals::skus)
            .returns(
                shelf.values().stream().mapToLong(units -> units).sum(), WarehouseTotals::onHand);
      }
    }
  }

  private String letter() {
    return LETTERS.get(random.nextInt(LETTERS.size()));
  }
}
