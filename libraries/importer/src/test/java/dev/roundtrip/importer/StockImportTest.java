package dev.roundtrip.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCounts;
import dev.roundtrip.base.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StockImportTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 60})
  void eachBatchIsOfOneWarehouseAndFitsIntoARequest(int emojis) {
    List<Count> counts =
        IntStream.range(0, 21_000)
            .mapToObj(n -> new Count("w" + n % 2, "🍵".repeat(emojis) + n, StockApi.MAX_ON_HAND))
            .toList();

    List<List<Count>> batches = StockImport.batchesOf(counts);

    assertThat(batches.stream().flatMap(List::stream).distinct().count()).isEqualTo(21_000);
    for (List<Count> batch : batches) {
      StockCounts body =
          new StockCounts(batch.stream().map(it -> it.body().named(it.sku())).toList());
      assertThat(batch.size()).isBetween(1, StockApi.MAX_COUNTS);
      assertThat(batch.stream().map(Count::warehouse).distinct()).hasSize(1);
      assertThat(Json.bytes(body).length).isLessThan(2 * 1024 * 1024);
    }
  }
}
