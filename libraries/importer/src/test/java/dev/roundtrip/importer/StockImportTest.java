package dev.roundtrip.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.stock.CountsTaken;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCounts;
import dev.roundtrip.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StockImportTest {
  @Test
  void theNextBatchIsSentBeforeTheLastIsAnswered() throws IOException {
    HttpServer inventory =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    List<HttpExchange> waiting = new ArrayList<>();
    inventory.createContext(
        "/",
        call -> {
          call.getRequestBody().readAllBytes();
          waiting.add(call);
          for (HttpExchange each : waiting.size() == 2 ? waiting : List.<HttpExchange>of()) {
            each.sendResponseHeaders(200, 0);
            each.getResponseBody().write(Json.bytes(new CountsTaken("any", 1, List.of())));
            each.close();
          }
        });
    inventory.start();
    try {
      URI address = URI.create("http://127.0.0.1:" + inventory.getAddress().getPort());

      StockImport done =
          StockImport.run(
              List.of(new Count("east", "MUG", 3L), new Count("west", "MUG", 4L)),
              Client.at(address, null).once(Duration.ofSeconds(20)),
              (stage, sent, total) -> {});

      assertThat(done).isEqualTo(new StockImport(false, 2, 7, 0, List.of(), List.of()));
    } finally {
      inventory.stop(0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60})
  void eachBatchIsOfOneWarehouseAndFitsIntoARequest(int emojis) {
    List<Count> counts =
        IntStream.range(0, 21_000)
            .mapToObj(n -> new Count("w" + n % 2, "🍵".repeat(emojis) + n, StockApi.MAX_ON_HAND))
            .toList();

    List<List<Count>> batches = StockImport.batchesOf(counts);

    assertThat(batches.stream().flatMap(List::stream).distinct().count()).isEqualTo(21_000);
    assertThat(
            batches.stream()
                .flatMap(List::stream)
                .filter(it -> it.warehouse().equals("w0"))
                .map(Count::sku)
                .toList())
        .isSorted();
    for (List<Count> batch : batches) {
      StockCounts body =
          new StockCounts(batch.stream().map(it -> it.body().named(it.sku())).toList());
      assertThat(batch.size()).isBetween(1, StockApi.MAX_COUNTS);
      assertThat(batch.stream().map(Count::warehouse).distinct()).hasSize(1);
      assertThat(Json.bytes(body).length).isLessThan(2 * 1024 * 1024);
    }
  }
}
