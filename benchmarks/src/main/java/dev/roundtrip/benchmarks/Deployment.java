package dev.roundtrip.benchmarks;

import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The broker, the sandbox and the four services, each in its own process, with the real adapters.
 *
 * @param settings how a client reaches them
 * @param victims all but the sandbox, whose books are the judge
 */
record Deployment(Settings settings, List<Server> victims) {
  private static final List<String> SERVICES =
      List.of(Route.ORDER, Route.INVENTORY, Route.PAYMENT, Route.SHIPPING);

  /** Far above a real provider's limits. */
  private static final Map<String, String> PROVIDER = Map.of("rate", "20000", "concurrency", "512");

  /** Starts them all, with {@code java} as their JAVA_OPTS. */
  static Deployment start(Rig rig, String java, Settings given)
      throws IOException, InterruptedException {
    int kafkaPort = rig.freePort();
    int sandboxPort = rig.freePort();
    Settings bare = Settings.of(Map.of());
    Server sandbox =
        rig.start(
            "sandbox",
            java,
            bare,
            "sandbox",
            "--data",
            rig.folder().resolve("sandbox"),
            "--port",
            sandboxPort);
    List<Server> victims = new ArrayList<>();
    victims.add(
        rig.start(
            "kafka",
            java,
            bare,
            "kafka",
            "--data",
            rig.folder().resolve("kafka"),
            "--port",
            kafkaPort));
    Settings settings = settings(given, kafkaPort, Rig.url(sandboxPort));
    for (String service : SERVICES) {
      int port = rig.freePort();
      Settings own = settings.with("state.dir", rig.folder().resolve(service).toString());
      victims.add(rig.start(service, java, own, "serve", service, "--port", port));
      settings = settings.with("services." + service, Rig.url(port));
    }
    sandbox.awaitReady();
    for (Server server : victims) {
      server.awaitReady();
    }
    return new Deployment(settings, victims);
  }

  /** Addresses and keys are always the run's own, so that no real broker or provider is reached. */
  private static Settings settings(Settings given, int kafkaPort, String sandbox) {
    String operator = UUID.randomUUID().toString();
    Settings settings =
        given
            .orElse("topics.partitions", "1")
            .with("log.level", "info")
            .with("kafka.bootstrap.servers", "127.0.0.1:" + kafkaPort)
            .with("services.sandbox", sandbox)
            .with("token", operator)
            .with("auth.operator", operator)
            .with("auth.storefront", UUID.randomUUID().toString())
            .with("auth.auditor", UUID.randomUUID().toString());
    for (String step : List.of(Route.PAYMENT, Route.SHIPPING)) {
      settings = settings.with(step + ".url", sandbox).with(step + ".key", "sk_test_benchmarks");
      for (Map.Entry<String, String> usual : PROVIDER.entrySet()) {
        settings = settings.orElse(step + "." + usual.getKey(), usual.getValue());
      }
    }
    return settings;
  }
}
