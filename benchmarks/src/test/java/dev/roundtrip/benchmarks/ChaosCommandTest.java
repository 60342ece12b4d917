package dev.roundtrip.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.benchmarks.ChaosCommand.Report;
import dev.roundtrip.benchmarks.books.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChaosCommandTest {
  @Test
  void balancedBooksAloneDoNotPass() {
    assertThat(runThatCompleted(800).failures(5)).isEmpty();
    assertThat(runThatCompleted(300).failures(5))
        .singleElement()
        .asString()
        .contains("proves nothing");
    assertThat(runThatCompleted(800).failures(6)).singleElement().asString().contains("standstill");
  }

  private static Report runThatCompleted(int completed) {
    Map<String, Integer> outcomes =
        Map.of("COMPLETED", completed, "FAILED TIMED_OUT", 1000 - completed);
    return new Report(1000, 1, Map.of("kafka", 5), 60, new Verdict(outcomes, Map.of(), List.of()));
  }
}
