package dev.roundtrip.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.audit.Summary;
import dev.roundtrip.benchmarks.ChaosCommand.Audited;
import dev.roundtrip.benchmarks.ChaosCommand.Report;
import dev.roundtrip.benchmarks.FaultSchedule.Fault;
import dev.roundtrip.benchmarks.books.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChaosCommandTest {
  private static final Audited BALANCED = new Audited(Summary.Verdict.BALANCED, 1000, List.of());

  @Test
  void balancedBooksAloneDoNotPass() {
    assertThat(run(800, BALANCED).failures()).isEmpty();
    assertThat(run(800, BALANCED, "A hold differs.").failures()).containsExactly("A hold differs.");
    assertThat(run(300, BALANCED).failures()).singleElement().asString().contains("proves nothing");
    assertThat(run(800, new Audited(Summary.Verdict.INCOMPLETE, 1000, List.of())).failures())
        .containsExactly("The audit is incomplete.");
    assertThat(run(800, new Audited(Summary.Verdict.BALANCED, 999, List.of())).failures())
        .containsExactly("The audit found 999 orders of 1000.");
  }

  @Test
  void everyKindHasItsTurnAndOnlySignalsReachTheBroker() {
    List<Fault> faults =
        new FaultSchedule(1).faults(100, 100_000, EnumSet.allOf(FaultKind.class), 2);

    assertThat(faults).hasSize(100).extracting(Fault::afterOrders).isSorted();
    assertThat(faults.subList(0, 8)).extracting(Fault::kind).containsOnly(FaultKind.values());
    assertThat(faults)
        .filteredOn(fault -> fault.target().equals(FaultSchedule.BROKER))
        .extracting(Fault::kind)
        .isNotEmpty()
        .isSubsetOf(FaultKind.KILL, FaultKind.TERM, FaultKind.FREEZE);
  }

  private static Report run(int completed, Audited audit, String... underived) {
    Map<String, Integer> outcomes =
        Map.of("COMPLETED", completed, "FAILED TIMED_OUT", 1000 - completed);
    return new Report(
        1000,
        1,
        Map.of(),
        Map.of(),
        60,
        new Verdict(outcomes, Map.of(), List.of()),
        audit,
        List.of(underived));
  }
}
