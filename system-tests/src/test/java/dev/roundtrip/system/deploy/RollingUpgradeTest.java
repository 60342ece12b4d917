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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Replaces two processes of each service of the last release, one at a time and under load. {@code
 * -Drelease} names a built checkout of that release; without it, one is built from git.
 */
@Tag("heavy")
class RollingUpgradeTest {
  private static final String LAST_RELEASE = "7059b26";
  private static final long BETWEEN_ORDERS_MS = Long.getLong("betweenOrdersMs", 100);

  /** Enough to need both partitions of every service. */
  private static final int PROBES = 10;

  /** An instance's port and disk, which its replacement takes over. */
  private final class Slot {
    final String service;
    final Shop shop;
    final Object[] command;
    RoundtripProcess process;

    Slot(String service, Path release) throws IOException {
      int port = EmbeddedBroker.freePort(0);
      this.service = service;
      this.shop = Deployment.operatorAt("http://127.0.0.1:" + port);
      this.command =
          Stream.concat(
                  Stream.of(
                      "serve", service, "--port", port, "--set", "state.dir=" + Folders.next()),
                  deployment.options())
              .toArray();
      this.process = RoundtripProcess.ofRelease(release, command);
    }

    void awaitReady() {
      process.awaitOutput("is ready at");
    }
  }

  private final Deployment deployment =
      new Deployment(TestKafka.ADDRESS)
          .with("topics.partitions", "2")
          // However slowly a process starts, no order fails for it.
          .with("payment.deadline", "10m")
          .with("shipping.deadline", "10m")
          .with("webhooks.secret", "whsec_" + "A".repeat(32));
  private final Day day = new Day("ORD-");
  private final List<Slot> first = new ArrayList<>();
  private final List<Slot> second = new ArrayList<>();
  private final List<CompletableFuture<?>> sent = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();
  private volatile boolean over;

  @AfterEach
  void stop() {
    over = true;
    customers.shutdownNow();
    Stream.concat(first.stream(), second.stream()).forEach(slot -> slot.process.close());
    deployment.close();
  }

  @Test
  void nothingIsLostAndTheUpgradeFinishesOnlyAfterTheLastOldInstance() throws Exception {
    try (Listener warehouse = new Listener()) {
      deployment.with("webhooks.url", warehouse.url());
      startTheLastRelease();
      Shop orders = first.get(0).shop;
      Shop inventory = first.get(1).shop;
      day.stockUp(inventory);
      probe();
      var unused =
          customers.scheduleAtFixedRate(
              () -> sent.add(place(day.next())), 0, BETWEEN_ORDERS_MS, TimeUnit.MILLISECONDS);

      for (Slot slot : first) {
        slot.process.stop();
        replace(slot);
      }
      for (Slot slot : second) {
        Shop.Answer tooSoon =
            eventually()
                .until(() -> orders.post("/upgrade/finish", ""), answer -> answer.status() != 503);
        assertThat(tooSoon.status()).as(tooSoon.text()).isEqualTo(409);
        assertThat(tooSoon.text()).contains(slot.service + "-service on ");
        slot.process.close();
        replace(slot);
      }
      eventually().until(() -> orders.post("/upgrade/finish", "").status() == 200);
      eventually()
          .until(() -> second.get(0).shop.get("/status/upgrade").ok().get("finished").asBoolean());
      probe();

      customers.shutdown();
      assertThat(customers.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
      eventually().until(() -> sent.stream().allMatch(CompletableFuture::isDone));
      day.check(orders, inventory, deployment.sandbox);
      JsonNode audit = deployment.audit();
      assertThat(audit.get("verdict").asText()).isEqualTo("balanced");
      assertThat(audit.get("orders").asInt()).isEqualTo(sent.size());
      eventually()
          .until(
              () ->
                  warehouse.taken.stream()
                      .map(call -> call.json().at("/data/orderId"))
                      .distinct()
                      .count(),
              told -> told == sent.size());
      System.out.printf("%d orders went through the upgrade%n", sent.size());
    }
  }

  private void startTheLastRelease() throws IOException, InterruptedException {
    String given = System.getProperty("release");
    Path release = given == null ? buildFromGit() : Path.of(given);
    for (String service : Deployment.ORDER_SERVICES) {
      first.add(new Slot(service, release));
      second.add(new Slot(service, release));
      first.forEach(Slot::awaitReady);
      second.forEach(Slot::awaitReady);
    }
  }

  private static Path buildFromGit() throws IOException, InterruptedException {
    Path checkout = Folders.next();
    String build =
        "git -C .. archive \"$1\" | tar -x -C \"$2\" && cd \"$2\" && mvn -q -Dquick -Dmaven.test.skip -pl cli -am package";
    Path log = checkout.resolve("build.log");
    Process maven =
        new ProcessBuilder("sh", "-c", build, "sh", LAST_RELEASE, checkout.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(maven.waitFor()).as("see %s", log).isZero();
    return checkout;
  }

  private void replace(Slot slot) {
    slot.process = RoundtripProcess.start(slot.command);
    slot.awaitReady();
    probe();
  }

  private void probe() {
    List<CompletableFuture<?>> probes =
        Stream.<CompletableFuture<?>>generate(this::placeNext).limit(PROBES).toList();
    eventually().until(() -> probes.stream().allMatch(CompletableFuture::isDone));
  }

  private CompletableFuture<?> placeNext() {
    CompletableFuture<?> ended = place(day.next());
    sent.add(ended);
    return ended;
  }

  /** As a storefront does: sends the order again, to either instance, until it has ended. */
  private CompletableFuture<?> place(JsonNode order) {
    return (ThreadLocalRandom.current().nextBoolean() ? first : second)
        .get(0)
        .shop
        .waiting()
        .send("POST", "/orders", order)
        .handle((answer, lost) -> over || (answer != null && answer.status() == 200))
        .thenComposeAsync(
            ended -> ended ? completedFuture(true) : place(order).thenApply(done -> true),
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
  }
}
