package dev.roundtrip.benchmarks;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.base.Json;
import dev.roundtrip.benchmarks.FaultSchedule.Fault;
import dev.roundtrip.benchmarks.ServicesApart.Instance;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Errands;
import dev.roundtrip.benchmarks.books.Verdict;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.LoadRequest;
import dev.roundtrip.schemas.Route;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Places every order while servers suffer faults and providers fail, and then has the books judged.
 */
final class ChaosRun {
  /** Keeps orders arriving all through the run, so that faults meet them at the door too. */
  static final int MAX_PENDING = 2000;

  private static final int SKUS = 1000;

  /** Twelve orders in so many are not plain. A prime, so that each kind meets every other fate. */
  private static final int ROUND = 199;

  private static final int CONNECTIONS = 256;
  private static final int ONE_SCARCE_SKU_IN = 25;
  private static final int ONE_CANCELLATION_IN = 50;
  private static final long BETWEEN_CHECKS_MS = 25;
  private static final long BETWEEN_LOOKS_MS = 250;
  private static final Duration MAX_STANDSTILL = Duration.ofMinutes(3);

  /** The next fault waits for orders, so a spell that stops them would otherwise never end. */
  private static final Duration MAX_PROVIDER_SPELL = Duration.ofMinutes(1);

  /** A fault comes at any moment this soon after it is due, which is about a server's start. */
  private static final int MAX_DELAY_MS = 2000;

  private final RunServers rig;
  private final ServicesApart deployment;
  private final Workload workload;
  private final FaultSchedule mischief;
  private final Random cancellations;
  private final int orders;
  private final PrintWriter progress;
  private final Instant began = Instant.now();
  private final List<Fault> made = new CopyOnWriteArrayList<>();

  /** One target's faults come one after another, and different targets' overlap. */
  private final Map<String, ExecutorService> lanes = new HashMap<>();

  private final List<CompletableFuture<Void>> underWay = new ArrayList<>();
  private volatile int placed;
  private volatile Instant spellEndsAt = Instant.MAX;

  ChaosRun(RunServers rig, ServicesApart deployment, int orders, int seed, PrintWriter progress) {
    this.rig = rig;
    this.deployment = deployment;
    this.workload = new Workload("C-", seed, SKUS, 1, 3, false, ROUND);
    this.mischief = new FaultSchedule(seed);
    this.cancellations = new Random(seed);
    this.orders = orders;
    this.progress = progress;
  }

  Verdict run(int count, Set<FaultKind> kinds) throws IOException, InterruptedException {
    long[] onHand = stock();
    List<Fault> faults =
        mischief.faults(count, orders, kinds, deployment.instancesOf(Route.ORDER).size());
    Map<Integer, String> promised;
    try (Driver driver = new Driver(deployment.settings());
        Errands errands =
            new Errands(
                workload, deployment.settings(), urlsOf(Route.ORDER), urlsOf(Route.PAYMENT))) {
      driver.deliver(urlsOf(Route.INVENTORY), CONNECTIONS, workload.stock(onHand)).await();
      setProviderFaults(mischief.providerFaults());
      // Orders and faults wait for each other, so that every fault meets work in flight.
      for (int next = 0; next <= count; next++) {
        int until = next < count ? faults.get(next).afterOrders() : orders;
        Future<Void> placing =
            driver.deliver(
                urlsOf(Route.ORDER),
                CONNECTIONS,
                IntStream.range(placed, until).boxed().flatMap(order -> callsFor(order, errands)));
        if (next > 0) {
          await(begin(faults.get(next - 1)));
        }
        await(placing.toCompletionStage().toCompletableFuture());
        placed = until;
      }
      for (CompletableFuture<Void> fault : underWay) {
        await(fault);
      }
      setProviderFaults(Map.of());
      say("Waiting for the last orders");
      deployment.awaitReady();
      promised = errands.finish();
    } finally {
      lanes.values().forEach(ExecutorService::shutdownNow);
    }
    awaitAllEnded();
    say("Reading the books");
    BitSet accepted = new BitSet();
    accepted.set(0, orders);
    return new Bookkeeper(deployment.settings()).check(workload, accepted, promised, onHand, false);
  }

  /** The faults that were carried out. */
  List<Fault> made() {
    return made;
  }

  private List<URI> urlsOf(String service) {
    return deployment.instancesOf(service).stream().map(Instance::url).toList();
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
  private Stream<LoadRequest> callsFor(int order, Errands errands) {
    errands.begin(order);
    if (order % ONE_CANCELLATION_IN != 0) {
      return Stream.of(workload.place(order));
    }
    int earlier = order - cancellations.nextInt(Math.min(order, 2 * MAX_PENDING) + 1);
    return Stream.of(workload.place(order), workload.cancel(earlier));
  }

  /** Completes when the fault's turn has come. */
  private CompletableFuture<Void> begin(Fault fault) {
    CompletableFuture<Void> begun = new CompletableFuture<>();
    underWay.add(
        CompletableFuture.runAsync(
            () -> {
              begun.complete(null);
              inject(fault);
            },
            lanes.computeIfAbsent(fault.target(), target -> Executors.newSingleThreadExecutor())));
    return begun;
  }

  private void inject(Fault fault) {
    try {
      Thread.sleep(Math.floorMod(fault.seed(), MAX_DELAY_MS));
      setProviderFaults(fault.providers());
      String done = new FaultInjector(deployment, fault).inject();
      made.add(fault);
      say(done);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException runIsOver) {
      Thread.currentThread().interrupt();
    }
  }

  /** Fails as soon as it does, or a fault cannot be made, or a server ends by itself. */
  private void await(CompletableFuture<Void> awaited) throws InterruptedException {
    try {
      while (!awaited.isDone()) {
        rig.requireAllAlive();
        underWay.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
        if (Instant.now().isAfter(spellEndsAt)) {
          setProviderFaults(mischief.providerFaults());
        }
        Thread.sleep(BETWEEN_CHECKS_MS);
      }
      awaited.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** After a standstill it returns, and the books say which orders are stuck. */
  private void awaitAllEnded() throws InterruptedException {
    Instant moved = Instant.now();
    int ended = 0;
    while (ended < orders && moved.plus(MAX_STANDSTILL).isAfter(Instant.now())) {
      Thread.sleep(BETWEEN_LOOKS_MS);
      rig.requireAllAlive();
      int before = ended;
      ended = Math.max(ended, countEnded());
      moved = ended > before ? Instant.now() : moved;
    }
  }

  private int countEnded() {
    try {
      OrderOverview orders =
          Client.of(deployment.settings(), Route.ORDER).call(OrderApi.OVERVIEW.of());
      return Verdict.ENDED.stream()
          .mapToInt(status -> (int) orders.count(OrderStatus.valueOf(status)))
          .sum();
    } catch (UnreachableException whileItRestarts) {
      return 0;
    }
  }

  private void setProviderFaults(Map<String, Object> faults) {
    spellEndsAt = Instant.now().plus(MAX_PROVIDER_SPELL);
    Client.of(deployment.settings(), "sandbox")
        .call(FaultApi.REPLACE.with(Json.MAPPER.convertValue(faults, FaultSettings.class)));
  }

  private void say(String what) {
    progress.printf(
        Locale.ROOT,
        "%4d s  %,7d placed  %s%n",
        Duration.between(began, Instant.now()).toSeconds(),
        placed,
        what);
  }
}
