package dev.roundtrip.benchmarks;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.server.ServerApi;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The broker, the sandbox and the four services, each in its own process, with the real adapters.
 *
 * @param settings how a client reaches the sandbox, and the first instance of each service
 */
record ServicesApart(Settings settings, ServerProcess broker, List<Instance> instances) {
  static final List<String> SERVICES =
      List.of(Route.ORDER, Route.INVENTORY, Route.PAYMENT, Route.SHIPPING);

  private static final Duration MAX_START = Duration.ofMinutes(5);
  private static final long BETWEEN_LOOKS_MS = 250;

  /** One process of a service. */
  record Instance(String service, ServerProcess server, URI url, Disk disk, FakeClock clock) {
    void awaitReady() throws InterruptedException {
      Instant givesUp = Instant.now().plus(MAX_START);
      while (!ready()) {
        if (Instant.now().isAfter(givesUp)) {
          throw new UnreachableException(
              "%s did not become ready. See %s.".formatted(server.name(), server.log()));
        }
        Thread.sleep(BETWEEN_LOOKS_MS);
      }
    }

    private boolean ready() {
      server.requireAlive();
      try {
        Client.of(Settings.of(Map.of("url", url.toString())), service)
            .impatient()
            .call(ServerApi.READY.of());
        return true;
      } catch (UnreachableException notYet) {
        return false;
      }
    }
  }

  /** Far above a real provider's limits. */
  private static final Map<String, String> PROVIDER = Map.of("rate", "20000", "concurrency", "512");

  /**
   * Starts them all, with {@code java} as their JAVA_OPTS.
   *
   * @param copies how many instances each service has
   * @param fakeClocks whether the instances follow their {@link FakeClock}s
   */
  static ServicesApart start(
      RunServers rig, String java, Settings given, int copies, boolean fakeClocks)
      throws IOException, InterruptedException {
    int kafkaPort = rig.freePort();
    int sandboxPort = rig.freePort();
    Settings bare = Settings.of(Map.of());
    ServerProcess sandbox =
        rig.start(
            "sandbox",
            java,
            bare,
            "sandbox",
            "--data",
            rig.folder().resolve("sandbox"),
            "--port",
            sandboxPort);
    // The first launch prepares the archive of classes, with which the others start sooner.
    sandbox.awaitReady();
    ServerProcess broker =
        rig.start(
            "kafka",
            java,
            bare,
            "kafka",
            "--data",
            rig.folder().resolve("kafka"),
            "--port",
            kafkaPort);
    Settings settings = settings(given, kafkaPort, RunServers.url(sandboxPort));
    List<Instance> instances = new ArrayList<>();
    for (String service : SERVICES) {
      for (int copy = 0; copy < copies; copy++) {
        String name = copies == 1 ? service : service + "-" + (char) ('a' + copy);
        int port = rig.freePort();
        Disk disk = new Disk(rig.folder().resolve(name));
        FakeClock clock = new FakeClock(rig.folder().resolve(name + ".clock"));
        ServerProcess server =
            rig.start(
                name,
                java,
                fakeClocks ? clock.environment() : Map.of(),
                settings.with("state.dir", disk.folder().toString()),
                "serve",
                service,
                "--port",
                port);
        instances.add(new Instance(service, server, URI.create(RunServers.url(port)), disk, clock));
        settings =
            copy == 0 ? settings.with("services." + service, RunServers.url(port)) : settings;
      }
    }
    ServicesApart deployment = new ServicesApart(settings, broker, instances);
    deployment.awaitReady();
    return deployment;
  }

  List<Instance> instancesOf(String service) {
    return instances.stream().filter(each -> each.service().equals(service)).toList();
  }

  void awaitReady() throws IOException, InterruptedException {
    broker.awaitReady();
    for (Instance instance : instances) {
      instance.awaitReady();
    }
  }

  /** Addresses and keys are always the run's own, so that no real broker or provider is reached. */
  private static Settings settings(Settings given, int kafkaPort, String sandbox) {
    String operator = UUID.randomUUID().toString();
    Settings settings =
        given
            .orElse("topics.partitions", "1")
            .orElse("log.level", "info")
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
