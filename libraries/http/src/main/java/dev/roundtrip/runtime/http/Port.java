package dev.roundtrip.runtime.http;

import dev.roundtrip.base.SteadyClock;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One HTTP port, whose connections are shared among a thread for each core. */
public record Port(List<HttpServer> servers) {
  /** To Vert.x, one free port for all of the servers; 0 would give each its own. */
  private static final int ONE_FREE_PORT = -1;

  private static final int MAX_THREADS = 8;

  /** Throws a {@link CompletionException} if the port cannot be had. */
  public static Port open(
      Vertx vertx, HttpServerOptions options, String host, int number, Api api) {
    return open(vertx, options, host, number, api, SteadyClock.SYSTEM);
  }

  static Port open(
      Vertx vertx,
      HttpServerOptions options,
      String host,
      int number,
      Api api,
      InstantSource clock) {
    List<HttpServer> servers = new CopyOnWriteArrayList<>();
    Supplier<Deployable> server =
        () ->
            context -> {
              Connections connections = new Connections(vertx, clock);
              return vertx
                  .createHttpServer(options)
                  .connectionHandler(connections::add)
                  .requestHandler(
                      request -> {
                        connections.watch(request);
                        api.accept(request);
                      })
                  .listen(number == 0 ? ONE_FREE_PORT : number, host)
                  .onSuccess(servers::add);
            };
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    vertx
        .deployVerticle(server, new DeploymentOptions().setInstances(threads))
        .toCompletionStage()
        .toCompletableFuture()
        .join();
    return new Port(servers);
  }

  public int number() {
    return servers.get(0).actualPort();
  }

  /** Takes no more requests, and gives those in hand that long to finish. */
  public void close(Duration grace) {
    Future.join(
            servers.stream()
                .map(server -> server.shutdown(grace.toMillis(), TimeUnit.MILLISECONDS))
                .toList())
        .await();
  }
}
