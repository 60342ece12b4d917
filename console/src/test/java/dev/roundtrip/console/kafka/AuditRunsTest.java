package dev.roundtrip.console.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Period;
import dev.roundtrip.console.kafka.AuditRuns.Run;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditRunsTest {
  @Test
  void whoeverRunsManyAuditsLosesTheirOwnOldestAndNeverAColleaguesOnlyOne() {
    Run own = ended("busy");

    assertThat(AuditRuns.leastNeeded(List.of(ended("colleague"), own, running("busy"))))
        .containsSame(own);
    assertThat(AuditRuns.leastNeeded(List.of(ended("colleague"), running("busy"), running("busy"))))
        .isEmpty();
  }

  private static Run ended(String by) {
    return new Run("id", Period.ALWAYS, by, Instant.EPOCH, null, "Kafka is down.");
  }

  private static Run running(String by) {
    return new Run("id", Period.ALWAYS, by, Instant.EPOCH, null, null);
  }
}
