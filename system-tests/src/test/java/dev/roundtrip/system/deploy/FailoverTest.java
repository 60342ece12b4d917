package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import dev.roundtrip.system.Shop;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three brokers and two processes of each service, under load. It needs the machine to itself. */
@Tag("heavy")
class FailoverTest {
  private static final Duration PROMISED = Duration.ofSeconds(15);

  /** Enough orders to need every partition of every service. */
  private static final int PROBES = 24;

  private record Running(RoundtripProcess process, Shop shop) {
    double partitions() {
      return Deployment.metric(shop, "roundtrip_partitions_owned");
    }
  }

  private final Day day = new Day("ORD-");
  private final Map<String, List<Running>> instances = new LinkedHashMap<>();
  private final Map<String, Duration> pauses = new LinkedHashMap<>();
  private final List<CompletableFuture<?>> sent = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();
  private ThreeBrokers brokers;
  private Deployment deployment;

  @BeforeEach
  void start() throws IOException {
    brokers = new ThreeBrokers();
    deployment = new Deployment(brokers.address()).with("topics.replicas", "3");
    deployment.kafka().prepareTopics();
    for (String service : Deployment.ORDER_SERVICES) {
      instances.put(service, List.of(serve(service), serve(service)));
    }
    for (List<Running> pair : instances.values()) {
      pair.forEach(each -> each.process().awaitOutput("is ready at"));
      awaitSharing(pair);
    }
    day.stockUp(survivor("inventory").shop());
    probe();
    var unused =
        customers.scheduleAtFixedRate(
            () -> sent.add(place(day.next())), 0, 200, TimeUnit.MILLISECONDS);
  }

  @AfterEach
  void stop() {
    customers.shutdownNow();
    instances.values().forEach(pair -> pair.forEach(each -> each.process().close()));
    deployment.close();
    brokers.close();
  }

  @Test
  void anyBrokerCanBeKilled() throws InterruptedException {
    for (int node = 0; node < 3; node++) {
      brokers.awaitWhole();
      brokers.kill(node);
      timePause("broker " + node);
      if (node < 2) {
        brokers.start(node);
      }
    }
    checkTheBooks();
  }

  @Test
  void anyInstanceCanBeFrozenOrKilled() throws InterruptedException {
    Running frozen = instances.get("payment").get(0);
    deployment.sandbox.faults("{'charge': {'latencyMs': 1500}}");
    IntStream.range(0, PROBES).forEach(each -> sent.add(place(day.next())));
    eventually()
        .until(
            () ->
                frozen.shop().get("/status/steps/payment").ok().get("callsInFlight").asInt()
                    >= PROBES / 2);
    signal("STOP", frozen);
    deployment.sandbox.faults("{}");
    timePause("frozen payment");
    assertThat(survivor("payment").partitions()).isEqualTo(6);
    // The provider forgets its idempotency keys, so they cannot be what saves us.
    deployment.sandbox.post("/sandbox/clock", Map.of("advance", "25h")).ok();
    signal("CONT", frozen);
    awaitSharing(instances.get("payment"));

    for (String service : Deployment.ORDER_SERVICES) {
      instances.get(service).get(0).process().close();
      timePause(service);
    }
    checkTheBooks();
  }

  private void checkTheBooks() throws InterruptedException {
    customers.shutdown();
    assertThat(customers.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    sent.forEach(CompletableFuture::join);
    day.check(survivor("order").shop(), survivor("inventory").shop(), deployment.sandbox);
    assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");
    assertThat(pauses.values()).as("%s", pauses).allMatch(pause -> pause.compareTo(PROMISED) <= 0);
  }

  private void timePause(String fault) {
    Instant start = Instant.now();
    probe();
    pauses.put(fault, Duration.between(start, Instant.now()));
    System.out.printf(
        "%s: new orders had all ended after %d ms%n", fault, pauses.get(fault).toMillis());
  }

  private void probe() {
    Stream.generate(day::next)
        .limit(PROBES)
        .map(this::place)
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** As a storefront does: sends the order again, to either instance, until it has ended. */
  private CompletableFuture<Shop.Answer> place(JsonNode order) {
    Shop shop = instances.get("order").get(ThreadLocalRandom.current().nextInt(2)).shop();
    return shop.waiting()
        .send("POST", "/orders", order)
        .handle((answer, lost) -> Optional.ofNullable(answer).filter(got -> got.status() == 200))
        .thenComposeAsync(
            ended -> ended.isPresent() ? completedFuture(ended.get()) : place(order),
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS));
  }

  private Running serve(String service) {
    int port = EmbeddedBroker.freePort(0);
    Stream<?> command =
        Stream.of("serve", service, "--port", port, "--set", "state.dir=" + Folders.next());
    return new Running(
        RoundtripProcess.start(Stream.concat(command, deployment.options()).toArray()),
        Deployment.operatorAt("http://127.0.0.1:" + port));
  }

  private Running survivor(String service) {
    return instances.get(service).get(1);
  }

  private static void awaitSharing(List<Running> pair) {
    eventually()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                pair.stream().allMatch(each -> each.partitions() > 0)
                    && pair.stream().mapToDouble(Running::partitions).sum() == 6);
  }

  private static void signal(String name, Running instance) {
    Packaged.output(
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + instance.process().pid()));
  }
}
