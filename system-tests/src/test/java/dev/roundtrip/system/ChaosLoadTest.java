package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.Client;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Errands;
import dev.roundtrip.benchmarks.books.Verdict;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import java.net.URI;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The chaos command's orders, errands and check of the books, without its faults. */
class ChaosLoadTest {
  /** Every kind of purchase meets every place in twenty, and so a decline and a refused label. */
  private static final int ROUND = 13;

  private static final int ORDERS = 20 * ROUND;

  @Test
  void ordersThatArePaidInEveryWayEndAsTheyShouldAndBalance() throws InterruptedException {
    Settings settings = Settings.of(Map.of("url", SharedDev.DEV.url().toString()));
    List<URI> dev = List.of(Client.addressOf(settings, "order"));
    Workload workload = new Workload(Workload.newPrefix(), 1, 2, 1, 3, false, ROUND);
    long[] onHand = {1000, 1000};
    Map<Integer, String> promised;
    try (Driver driver = new Driver(settings);
        Errands errands = new Errands(workload, settings, dev, dev)) {
      driver.deliver(dev, 2, workload.stock(onHand)).await();
      IntStream.range(0, ORDERS).forEach(errands::begin);
      driver.deliver(dev, 16, IntStream.range(0, ORDERS).mapToObj(workload::place)).await();
      promised = errands.finish();
    }
    BitSet accepted = new BitSet();
    accepted.set(0, ORDERS);

    Verdict verdict = new Bookkeeper(settings).check(workload, accepted, promised, onHand, true);

    assertThat(verdict.examples()).isEmpty();
    assertThat(verdict.outcomes())
        .containsKeys("COMPLETED", "DISPATCHED", "FAILED DECLINED", "FAILED REFUSED")
        .containsEntry("FAILED NOT_PAID", 40);
    // Of each of the four kinds that are dispatched, one order cannot be shipped. Two more are
    // declined. A life fails in both ways too, unless a buyer pays for it and it is labelled later.
    assertThat(promised).hasSize(4 * 19 - 2 + 18 + 20);
  }
}
