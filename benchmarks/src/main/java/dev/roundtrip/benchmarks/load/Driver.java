package dev.roundtrip.benchmarks.load;

import dev.roundtrip.api.Client;
import dev.roundtrip.base.Settings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientOptions;
import java.net.URI;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Sends load to the services that the settings name. */
public final class Driver implements AutoCloseable {
  private static final Duration LEAD_IN = Duration.ofSeconds(2);

  /**
   * A timed run.
   *
   * @param accepted the numbers of the calls that were answered with a success
   */
  public record Run(Figures figures, BitSet accepted) {}

  private final Settings settings;
  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));

  public Driver(Settings settings) {
    this.settings = settings;
  }

  /** Sends calls 0, 1, 2 and so on, and measures them for {@code window} after a short lead-in. */
  public Run measure(String service, Load load, Duration window, IntFunction<LoadRequest> calls) {
    return timed(
        List.of(service), load, window, (servers, call) -> servers.get(0).send(calls.apply(call)));
  }

  /** The same for work of several requests, which gets a pool for each of the services. */
  public Run measure(
      List<String> services,
      Load load,
      Duration window,
      BiFunction<List<ConnectionPool>, Integer, Future<?>> work) {
    return timed(
        services,
        load,
        window,
        (servers, number) ->
            work.apply(servers, number).map(200).otherwise(ConnectionPool.NO_ANSWER));
  }

  private Run timed(
      List<String> services,
      Load load,
      Duration window,
      BiFunction<List<ConnectionPool>, Integer, Future<Integer>> calls) {
    Duration leadIn = Collections.min(List.of(LEAD_IN, window));
    LoadMeter meter =
        new LoadMeter(leadIn, window, load.loop() == Load.Loop.CLOSED ? load.level() : 1);
    long began = System.nanoTime();
    long cpuBefore = cpuNanos();
    BitSet accepted =
        with(
                services.stream().map(service -> Client.addressOf(settings, service)).toList(),
                servers ->
                    new TimedRun(vertx, call -> calls.apply(servers, call), meter).under(load))
            .await();
    return new Run(
        meter.figures((double) (cpuNanos() - cpuBefore) / (System.nanoTime() - began)), accepted);
  }

  /** Gets every call answered with a success, however often it must be sent. */
  public Future<Void> deliver(String service, int atOnce, Stream<LoadRequest> calls) {
    return deliver(List.of(Client.addressOf(settings, service)), atOnce, calls);
  }

  /** The same, failing over between the instances of a service. */
  public Future<Void> deliver(List<URI> instances, int atOnce, Stream<LoadRequest> calls) {
    return with(instances, servers -> new Delivery(vertx, servers, calls.iterator()).over(atOnce));
  }

  private <T> Future<T> with(List<URI> urls, Function<List<ConnectionPool>, Future<T>> work) {
    HttpClientAgent http =
        vertx.createHttpClient(
            new HttpClientOptions()
                .setIdleTimeout((int) ConnectionPool.MAX_WAIT.multipliedBy(2).toSeconds()));
    List<ConnectionPool> servers =
        urls.stream()
            .map(url -> new ConnectionPool(http, url, settings.optional("token")))
            .toList();
    return Future.<T>future(
            result -> vertx.runOnContext(now -> work.apply(servers).onComplete(result)))
        .eventually(() -> http.close());
  }

  static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
