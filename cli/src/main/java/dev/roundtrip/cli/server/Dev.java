package dev.roundtrip.cli.server;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.console.ConsoleService;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.qa.QaService;
import dev.roundtrip.qa.SampleCatalog;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.http.Tokens;
import dev.roundtrip.runtime.remote.HttpStep;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.shipping.ShippingService;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A broker, the sandbox and every service in one JVM. The services still meet only through Kafka.
 */
public final class Dev implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Dev.class);
  private static final int USUAL_PARTITIONS = 1;
  private static final int SAMPLE_UNITS = 100;
  private static final String STOREFRONTS = "auth.storefront";
  private static final String SUPPORT = "auth.support";
  private static final String OPERATORS = "auth.operator";

  private final DataFolder data;
  private final EmbeddedBroker broker;
  private final Host host;

  private Dev(DataFolder data, EmbeddedBroker broker, Host host) {
    this.data = data;
    this.broker = broker;
    this.host = host;
  }

  /**
   * Returns once everything is ready, or waits only for a provider. A port of 0 means any free one.
   */
  public static Dev start(Settings given, Path folder, int port, int kafkaPort) {
    Deque<Runnable> undo = new ArrayDeque<>();
    try {
      DataFolder data = DataFolder.claim(folder);
      undo.push(data::close);
      int brokerPort = EmbeddedBroker.freePort(kafkaPort);
      Settings settings =
          withOwnTokens(given)
              .orElse("kafka.num.standby.replicas", "0")
              .orElse("state.dir", data.resolve("state").toString())
              .with("kafka.bootstrap.servers", "127.0.0.1:" + brokerPort);
      Host host = Host.listen(settings, port);
      undo.push(host::close);
      CompletableFuture<EmbeddedBroker> broker =
          CompletableFuture.supplyAsync(() -> data.startBroker(brokerPort, "--kafka-port"));
      undo.push(() -> broker.thenAccept(EmbeddedBroker::close).exceptionally(none -> null).join());
      List<Service> services = services(host, data);
      Dev dev = new Dev(data, broker.join(), host);
      undo.clear();
      undo.push(dev::close);
      host.kafka().prepareTopics(USUAL_PARTITIONS);
      host.run(services);
      // Every service runs here, so no older instance can be left.
      Formats.mark(folder);
      host.kafka().finishedFormat().finish();
      host.started().join();
      undo.clear();
      return dev;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      undo.forEach(Runnable::run);
    }
  }

  /**
   * Where tokens are set, the shop's checkout, its returns and the sample stock each get one that
   * ends with the process.
   */
  private static Settings withOwnTokens(Settings given) {
    if (Tokens.from(given).none()) {
      return given;
    }
    Settings settings = given;
    for (String role : List.of(STOREFRONTS, SUPPORT, OPERATORS)) {
      String others = given.optional(role).orElse("");
      settings = settings.with(role, "dev:" + UUID.randomUUID() + "," + others);
    }
    return settings;
  }

  private static @Nullable String ownToken(Settings settings, String role) {
    return settings.list(role).stream()
        .findFirst()
        .map(entry -> entry.substring(entry.indexOf(':') + 1))
        .orElse(null);
  }

  private static List<Service> services(Host host, DataFolder data) {
    Sandbox sandbox = Sandbox.open(host, data.resolve("sandbox"));
    List<Service> services = new ArrayList<>();
    services.add(sandbox);
    services.add(new OrderService(host));
    services.add(new InventoryService(host));
    services.add(
        providerGiven(host.settings(), "payment")
            ? PaymentService.on(host)
            : PaymentService.on(host, sandbox.payments()));
    services.add(
        providerGiven(host.settings(), "shipping")
            ? ShippingService.on(host)
            : ShippingService.on(host, sandbox.shipping()));
    services.add(
        new QaService(
            host, DevShop.withItsOrigins(sandboxModelUnlessGiven(host), host), SteadyClock.SYSTEM));
    HttpStep.namesIn(host.settings()).forEach(name -> services.add(HttpStep.added(host, name)));
    warnOfStepsNotRun(host.settings(), services);
    services.add(ConsoleService.besideEverything(host));
    services.add(
        new DevShop(
            host, ownToken(host.settings(), STOREFRONTS), ownToken(host.settings(), SUPPORT)));
    return services;
  }

  private static void warnOfStepsNotRun(Settings settings, List<Service> services) {
    for (String step : settings.list("order.route")) {
      if (services.stream().noneMatch(service -> service.name().equals(step))) {
        LOG.warn(
            "steps.{}.url is not set, so orders wait for that step to run in a process of its own.",
            step);
      }
    }
  }

  private static Settings sandboxModelUnlessGiven(Host host) {
    Settings settings = host.settings();
    return providerGiven(settings, "qa")
        ? settings
        : settings
            .with("qa.url", "http://" + host.address())
            .orElse("qa.model", SampleCatalog.MODEL);
  }

  static boolean providerGiven(Settings settings, String provider) {
    return Stream.of(".url", ".key", ".protocol").anyMatch(key -> settings.isSet(provider + key));
  }

  /** Adds the sample products and their stock to a new folder. */
  public void addSampleCatalog() {
    Settings settings = host.settings();
    if (SampleCatalog.addTo(host.service(QaService.class), !providerGiven(settings, "qa"))) {
      Client inventory =
          Client.at(URI.create("http://" + host.address()), ownToken(settings, OPERATORS));
      SampleCatalog.skus().parallelStream()
          .filter(sku -> inventory.find(StockApi.READ.of(sku)).isEmpty())
          .forEach(sku -> inventory.call(StockApi.SET.with(StockCount.of(SAMPLE_UNITS), sku)));
    }
  }

  public String url() {
    return "http://127.0.0.1:" + host.port();
  }

  /** The broker's {@code host:port}. */
  public String kafka() {
    return broker.address();
  }

  @Override
  public void close() {
    host.close();
    broker.close();
    data.close();
  }
}
