package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Context;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutcomeSanitizerTest {
  private static final OutcomeSanitizer SANITIZER = new OutcomeSanitizer(Set.of());
  private static final Context CHARGED =
      new Context(5000, "JPY", "main", Instant.EPOCH, null, Map.of("paymentId", "pi_1"));

  @Test
  void aStepReadsItsOwnReferenceBackAndLeavesAnothersAlone() {
    Context after = after("points", CHARGED, Map.of("paymentId", "mine"));

    assertThat(after.references())
        .isEqualTo(Map.of("paymentId", "pi_1", "points.paymentId", "mine"));
    assertThat(new Work("points", "A", after, 1).reference("paymentId")).isEqualTo("mine");
    assertThat(new Work("payment", "A", after, 1).reference("paymentId")).isEqualTo("pi_1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Jane Doe", "jane@example.com", "a\nb", "<b>", "山田"})
  void onlyIdsPass(String text) {
    Work work = new Work("points", "A", CHARGED, 1);

    assertThat(after("points", CHARGED, Map.of("id", text, text, "id"))).isEqualTo(CHARGED);
    assertThat(SANITIZER.outcome(work, new Outcome.Refused(text, text)))
        .isEqualTo(new Outcome.Refused("unreadable", "unreadable"));
    assertThat(SANITIZER.outcome(work, new Outcome.Unknown(text)))
        .isEqualTo(new Outcome.Unknown("unreadable"));
  }

  @Test
  void aStepThatNamesSomethingNewInEveryAnswerStopsGrowing() {
    Context context = CHARGED;
    for (int answer = 0; answer < 100; answer++) {
      context = after("points", context, Map.of("id" + answer, "x"));
    }

    assertThat(context.references()).hasSize(1 + OutcomeSanitizer.MAX_REFERENCES);
    assertThat(after("points", context, Map.of("id0", "y")).references())
        .containsEntry("points.id0", "y");
  }

  private static Context after(String step, Context before, Map<String, String> references) {
    return before.with(
        SANITIZER
            .outcome(new Work(step, "A", before, 1), new Outcome.Done(references))
            .references());
  }
}
