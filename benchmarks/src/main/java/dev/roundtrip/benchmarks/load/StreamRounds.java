package dev.roundtrip.benchmarks.load;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.PoolOptions;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Plays both a crowd of shoppers and their model, so that one clock times a word's whole way. In
 * each round the shoppers ask one new question. Once all have joined, the model says its first
 * word.
 */
public final class StreamRounds implements AutoCloseable {
  private static final Duration MAX_ROUND = Duration.ofSeconds(30);
  private static final int MAX_SHOPPERS = 10_000;
  private static final double NANOS_A_MS = 1e6;
  private static final String FIRST_WORD =
      "data: {\"choices\":[{\"delta\":{\"content\":\"It\"}}]}\n\n";
  private static final String REST =
      "data: {\"choices\":[{\"delta\":{\"content\":\" fits.\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n";
  private static final String EXPECTED =
      "event: delta\ndata: {\"text\":\"It\"}\n\nevent: delta\ndata: {\"text\":\" fits.\"}\n\nevent: done\n";

  /** What a run measured. A shopper who read anything but the model's text is an error. */
  public record Run(Figures figures, int rounds, int calls) {}

  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  private final HttpClient http =
      vertx.createHttpClient(
          new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(MAX_SHOPPERS));
  private final AtomicInteger calls = new AtomicInteger();
  private final int modelPort;
  private volatile Promise<HttpServerResponse> call = Promise.promise();

  public StreamRounds() {
    modelPort =
        vertx
            .createHttpServer()
            .requestHandler(
                request -> {
                  calls.incrementAndGet();
                  call.tryComplete(
                      request
                          .response()
                          .setChunked(true)
                          .putHeader("Content-Type", "text/event-stream"));
                })
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
  }

  public String modelUrl() {
    return "http://127.0.0.1:" + modelPort;
  }

  /** Plays rounds for that long, and at least one. */
  public Run measure(URI qa, int shoppers, Duration window) {
    Histogram delays = new Histogram(3);
    int callsBefore = calls.get();
    long cpuBefore = Driver.cpuNanos();
    long began = System.nanoTime();
    int rounds = 0;
    long errors = 0;
    do {
      errors +=
          Future.<Long>future(
                  over -> vertx.runOnContext(now -> round(qa, shoppers, delays).onComplete(over)))
              .timeout(MAX_ROUND.toSeconds(), TimeUnit.SECONDS)
              .await();
      rounds++;
    } while (System.nanoTime() - began < window.toNanos());
    double nanos = (double) (System.nanoTime() - began);
    Figures figures =
        new Figures(
            delays.getTotalCount() * 1e9 / nanos,
            delays.getValueAtPercentile(50) / NANOS_A_MS,
            delays.getValueAtPercentile(99) / NANOS_A_MS,
            delays.getMaxValue() / NANOS_A_MS,
            0,
            errors,
            (Driver.cpuNanos() - cpuBefore) / nanos);
    return new Run(figures, rounds, calls.get() - callsBefore);
  }

  /** Gives the number of shoppers who read the wrong text. */
  private Future<Long> round(URI qa, int size, Histogram delays) {
    call = Promise.promise();
    String question =
        "{\"productId\":\"benchmark\",\"question\":\"Does it fit %s?\"}"
            .formatted(UUID.randomUUID());
    List<Shopper> shoppers = Stream.generate(() -> new Shopper(qa, question)).limit(size).toList();
    return Future.all(shoppers.stream().map(shopper -> shopper.joined).toList())
        .compose(all -> call.future())
        .compose(
            model -> {
              long said = System.nanoTime();
              var unused = model.write(FIRST_WORD);
              return Future.all(
                      shoppers.stream()
                          .map(
                              shopper ->
                                  shopper
                                      .heard
                                      .future()
                                      .onSuccess(at -> delays.recordValue(at - said)))
                          .toList())
                  .compose(all -> model.end(REST));
            })
        .compose(
            ended -> Future.all(shoppers.stream().map(shopper -> shopper.ended.future()).toList()))
        .map(
            all ->
                shoppers.stream()
                    .filter(shopper -> !shopper.read.toString().startsWith(EXPECTED))
                    .count());
  }

  private final class Shopper {
    private final Buffer read = Buffer.buffer();
    private final Promise<Long> heard = Promise.promise();
    private final Promise<Void> ended = Promise.promise();
    private final Future<?> joined;

    Shopper(URI qa, String question) {
      joined =
          http.request(HttpMethod.POST, qa.getPort(), qa.getHost(), "/questions")
              .compose(request -> request.putHeader("Accept", "text/event-stream").send(question))
              .expecting(HttpResponseExpectation.SC_OK)
              .map(response -> response.handler(this::take).end().onComplete(ended));
    }

    private void take(Buffer part) {
      heard.tryComplete(System.nanoTime());
      read.appendBuffer(part);
    }
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
