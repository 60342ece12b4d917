package dev.roundtrip.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.benchmarks.Mischief.Kill;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Verdict;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Call;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.UnreachableException;
import dev.roundtrip.schemas.Route;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Places every order while servers are killed and providers fail, and then has the books judged.
 */
final class ChaosRun {
  /** Keeps orders arriving all through the run, so that kills meet them at the door too. */
  static final int MAX_PENDING = 4000;

  private static final int SKUS = 1000;
  private static final int CONNECTIONS = 256;
  private static final int ONE_SCARCE_SKU_IN = 25;
  private static final int ONE_CANCELLATION_IN = 50;
  private static final long BETWEEN_LOOKS_MS = 250;
  private static final Duration MAX_STANDSTILL = Duration.ofMinutes(2);

  private final Deployment deployment;
  private final Workload workload;
  private final Mischief mischief;
  private final Random cancellations;
  private final int orders;
  private final PrintWriter progress;
  private final Instant began = Instant.now();
  private final Map<String, Integer> killed = new TreeMap<>();
  private int ended;

  ChaosRun(Deployment deployment, int orders, int seed, PrintWriter progress) {
    this.deployment = deployment;
    this.workload = new Workload("C-", seed, SKUS, 1, 3, false);
    this.mischief = new Mischief(seed);
    this.cancellations = new Random(seed);
    this.orders = orders;
    this.progress = progress;
  }

  Verdict run(int kills) throws IOException, InterruptedException {
    long[] onHand = stock();
    try (Driver driver = new Driver(deployment.settings())) {
      driver.deliver(Route.INVENTORY, CONNECTIONS, workload.stock(onHand)).await();
      setFaults(mischief.faults());
      Future<Void> placing =
          driver.deliver(
              Route.ORDER, CONNECTIONS, IntStream.range(0, orders).boxed().flatMap(this::callsFor));
      killUntilAllHaveEnded(
          new ArrayDeque<>(mischief.kills(kills, orders, deployment.victims())), placing);
      placing.await();
    }
    for (Server server : deployment.victims()) {
      server.awaitReady();
    }
    say("Reading the books");
    BitSet accepted = new BitSet();
    accepted.set(0, orders);
    return new Bookkeeper(deployment.settings()).check(workload, accepted, onHand, false);
  }

  /** How often each server was killed. */
  Map<String, Integer> killed() {
    return killed;
  }

  /** Some SKUs cover only half their orders: stock that never runs out cannot be oversold. */
  private long[] stock() {
    long[] onHand = new long[SKUS];
    IntStream.range(0, orders)
        .flatMap(order -> Arrays.stream(workload.lines(order)))
        .forEach(sku -> onHand[sku]++);
    Arrays.setAll(onHand, sku -> sku % ONE_SCARCE_SKU_IN == 0 ? onHand[sku] / 2 : onHand[sku]);
    return onHand;
  }

  /** Cancels now and then an earlier order, of any age from just placed to long completed. */
  private Stream<Call> callsFor(int order) {
    if (order % ONE_CANCELLATION_IN != 0) {
      return Stream.of(workload.place(order));
    }
    int earlier = order - cancellations.nextInt(Math.min(order, 2 * MAX_PENDING) + 1);
    return Stream.of(workload.place(order), workload.cancel(earlier));
  }

  private void killUntilAllHaveEnded(Queue<Kill> kills, Future<Void> placing)
      throws IOException, InterruptedException {
    Instant moved = Instant.now();
    while ((ended < orders || !kills.isEmpty())
        && !placing.failed()
        && moved.plus(MAX_STANDSTILL).isAfter(Instant.now())) {
      Thread.sleep(BETWEEN_LOOKS_MS);
      int before = ended;
      ended = Math.max(ended, countEnded());
      moved = ended > before ? Instant.now() : moved;
      List<Server> ready = new ArrayList<>();
      for (Server server : deployment.victims()) {
        if (server.ready()) {
          ready.add(server);
        }
      }
      while (!kills.isEmpty()
          && kills.element().afterOrders() <= ended
          && ready.remove(kills.element().victim())) {
        strike(kills.remove());
      }
    }
    setFaults(Map.of());
  }

  private void strike(Kill kill) throws IOException {
    kill.victim().killAndRestart();
    killed.merge(kill.victim().name(), 1, Integer::sum);
    setFaults(kill.faults());
    say("kill -9 " + kill.victim().name());
  }

  private int countEnded() {
    try {
      JsonNode counts =
          Client.of(deployment.settings(), Route.ORDER).get("/status/orders").path("counts");
      return Verdict.ENDED.stream().mapToInt(status -> counts.path(status).asInt()).sum();
    } catch (UnreachableException whileItRestarts) {
      return 0;
    }
  }

  private void setFaults(Map<String, Object> faults) {
    Client.of(deployment.settings(), "sandbox").put("/sandbox/faults", faults);
  }

  private void say(String what) {
    progress.printf(
        Locale.ROOT,
        "%4d s  %,7d ended  %s%n",
        Duration.between(began, Instant.now()).toSeconds(),
        ended,
        what);
  }
}
