package dev.roundtrip.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.server.ServerApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.OpenApi;
import dev.roundtrip.runtime.http.Port;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Tokens;
import dev.roundtrip.runtime.metrics.Metrics;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.topics.Kafka;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServerOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One process's HTTP port, and the services behind it. */
public final class Host implements AutoCloseable {
  private static final int MAX_WAITING_CONNECTIONS = 8192;

  /** The console's longest form has two for each of a thousand lines. */
  private static final int MAX_FORM_FIELDS = 2048;

  private static final Duration MAX_DRAIN = Duration.ofSeconds(5);

  private final Settings settings;
  private final Vertx vertx;
  private final Api api;
  private final Port server;
  private final Metrics metrics = new Metrics();
  private final List<Service> services = new CopyOnWriteArrayList<>();
  private @Nullable Kafka kafka;
  private @Nullable CompletableFuture<byte[]> description;

  private Host(Settings settings, Vertx vertx, Api api, Port server) {
    this.settings = settings;
    this.vertx = vertx;
    this.api = api;
    this.server = server;
  }

  /**
   * Takes the port, before anything slow is done. Until {@link #run}, requests get 503.
   *
   * @param port 0 for any free one
   */
  public static Host listen(Settings settings, int port) {
    Tokens tokens = Tokens.from(settings);
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    Api api = new Api(vertx, tokens);
    HttpServerOptions options =
        new HttpServerOptions()
            .setAcceptBacklog(MAX_WAITING_CONNECTIONS)
            // A caller that vanishes half-way through a body must not keep its room for ever.
            .setTcpKeepAlive(true)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false)
            .setHttp2ClearTextEnabled(false)
            .setMaxFormFields(MAX_FORM_FIELDS)
            .setMaxFormAttributeSize(Api.MAX_BODY_BYTES)
            .setMaxFormBufferedBytes(Api.MAX_BODY_BYTES)
            .setHandle100ContinueAutomatically(true);
    try {
      Port server = Port.open(vertx, options, settings.text("http.host"), port, api);
      return new Host(settings, vertx, api, server);
    } catch (CompletionException e) {
      vertx.close().await();
      throw new BadInputException(
          "Port %d cannot be used (%s). Stop what holds it, or choose another with --port."
              .formatted(port, requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  /** Starts the services and opens the port to their routes. */
  public void run(List<? extends Service> toRun) {
    for (Service service : toRun) {
      services.add(service);
      service.start(api);
      metrics.onScrape(
          () ->
              List.of(
                  Reading.of(
                      "roundtrip_ready",
                      service.notReady().isEmpty() ? 1 : 0,
                      "service",
                      service.name())));
    }
    api.serve(ServerApi.LIVE, Access.PUBLIC, request -> Reply.ok(ServerApi.Health.UP).now());
    api.serve(ServerApi.READY, Access.PUBLIC, request -> readiness().now());
    api.serve(
        ServerApi.METRICS,
        Access.INSPECT,
        request ->
            metrics
                .scrape()
                .thenApply(
                    text ->
                        Reply.of(
                            200,
                            "text/plain; version=0.0.4; charset=utf-8",
                            text.getBytes(UTF_8))));
    api.serve(ServerApi.DESCRIPTION, Access.PUBLIC, request -> description().thenApply(Reply::ok));
    api.open();
  }

  public List<Api.Served> operations() {
    return api.operations();
  }

  private synchronized CompletableFuture<byte[]> description() {
    if (description == null) {
      description = CompletableFuture.supplyAsync(() -> Json.bytes(OpenApi.of(operations())));
    }
    return description;
  }

  /** What each service that is not ready is waiting for. */
  public Map<String, String> notReady() {
    Map<String, String> reasons = new TreeMap<>();
    services.forEach(
        service -> service.notReady().ifPresent(why -> reasons.put(service.name(), why)));
    return reasons;
  }

  /** Completes once every service is ready. */
  public CompletableFuture<Host> ready() {
    return once(() -> notReady().isEmpty());
  }

  /** Completes once every service has {@link Service#started started}. */
  public CompletableFuture<Host> started() {
    return once(() -> services.stream().allMatch(Service::started));
  }

  private CompletableFuture<Host> once(BooleanSupplier condition) {
    CompletableFuture<Host> ready = new CompletableFuture<>();
    vertx.setPeriodic(
        20,
        timer -> {
          if (ready.isDone() || condition.getAsBoolean()) {
            vertx.cancelTimer(timer);
            ready.complete(this);
          }
        });
    return ready;
  }

  private Reply readiness() {
    Map<String, String> waiting = notReady();
    return waiting.isEmpty()
        ? Reply.ok(ServerApi.Health.UP)
        : Reply.json(503, new ServerApi.Health("DOWN", waiting));
  }

  /** The service of this type, which must be running here. */
  public <S extends Service> S service(Class<S> type) {
    return services.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  public Settings settings() {
    return settings;
  }

  public Vertx vertx() {
    return vertx;
  }

  public MeterRegistry meters() {
    return metrics.meters();
  }

  public Metrics metrics() {
    return metrics;
  }

  public synchronized Kafka kafka() {
    if (kafka == null) {
      kafka = new Kafka(settings);
    }
    return kafka;
  }

  public Upgrade upgrade() {
    return new Upgrade(kafka().finishedFormat());
  }

  public int port() {
    return server.number();
  }

  /** The {@code host:port} at which other instances of a service reach this one. */
  public String address() {
    Optional<String> given = settings.optional("http.advertise");
    if (given.isPresent() && !given.get().matches("[\\w.:\\[\\]-]+:[0-9]{1,5}")) {
      throw settings.invalid("http.advertise", "a host and a port, such as orders-1:8080");
    }
    return given.orElseGet(() -> reachableHost() + ":" + port());
  }

  private String reachableHost() {
    String host = settings.text("http.host");
    try {
      return InetAddress.getByName(host).isAnyLocalAddress()
          ? InetAddress.getLocalHost().getHostAddress()
          : host;
    } catch (UnknownHostException e) {
      throw new BadInputException(
          "This machine's name has no address. Set http.advertise to the host and port at which other instances reach this one.");
    }
  }

  /** Takes no more connections, and gives the requests in hand time to be answered. */
  public void drain() {
    server.close(MAX_DRAIN);
  }

  @Override
  public void close() {
    server.close(Duration.ZERO);
    services.stream()
        .filter(service -> !service.closesLast())
        .map(
            service -> CompletableFuture.runAsync(service::close, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    services.stream().filter(Service::closesLast).forEach(Service::close);
    if (kafka != null) {
      kafka.finishedFormat().stopFollowing();
    }
    vertx.close().await();
  }
}
