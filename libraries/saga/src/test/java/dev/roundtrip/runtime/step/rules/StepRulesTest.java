package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.HOLD;
import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BLOCKED;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.RESTART;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNDONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNKNOWN;
import static dev.roundtrip.runtime.step.rules.Given.payment;
import static dev.roundtrip.runtime.step.rules.Given.shipping;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Standing;
import org.junit.jupiter.api.Test;

/** The way forward, where times, causes and references matter. */
class StepRulesTest {
  @Test
  void aStepThatHasNotStartedAnswersOnlyTheStepAfterAndThenNeverStarts() {
    assertThat(payment(BEFORE_GAVE_UP, RETRY, SETTLE).progress).isNull();
    payment()
        .when(AFTER_GAVE_UP)
        .then(Phase.CLOSED, Milestone.FAILED)
        .when(BEFORE_DONE)
        .then(Phase.CLOSED);
  }

  @Test
  void anExpiredHoldFailsWithoutACall() {
    Given step = payment().after(HOLD).when(BEFORE_DONE).then(Phase.CLOSED, Milestone.FAILED);

    assertThat(step.progress.cause()).isEqualTo(Failure.of("inventory", Failure.HOLD_EXPIRED));
  }

  @Test
  void theIdIsPublishedBeforeTheEffectIsAskedFor() {
    Given step = payment(BEFORE_DONE).when(OPEN);

    assertThat(step.events.get(0).context().references()).containsEntry("id", "p1");
    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.EXECUTE);
    assertThat(step.rules.nextCall(step.progress, 1)).contains(Operation.LOOK_UP);
  }

  @Test
  void theDeadlineRunsFromTheFirstCallAndIsNoRefusal() {
    Given step =
        payment(BEFORE_DONE).after(ofSeconds(100)).and(UNKNOWN).after(ofSeconds(9)).and(OPEN);

    step.after(ofSeconds(20)).whenTheClockTicks().then(Phase.STARTED);
    step.after(ofSeconds(1)).whenTheClockTicks().then(Phase.IN_DOUBT, Milestone.FAILED);
    assertThat(step.events).last().matches(event -> event.standing() == Standing.IN_DOUBT);
    assertThat(step.progress.cause()).isEqualTo(Failure.of("payment", Failure.TIMED_OUT));
  }

  @Test
  void theDeadlineDoesNotRunWhileTheProviderTurnsUsAway() {
    payment(BEFORE_DONE, OPEN)
        .after(ofSeconds(29))
        .and(BLOCKED)
        .after(ofSeconds(29))
        .whenTheClockTicks()
        .then(Phase.STARTED);
  }

  @Test
  void afterOurOwnDowntimeThereIsTimeForOneMoreLook() {
    Given step = payment(BEFORE_DONE, OPEN).after(ofSeconds(200)).and(RESTART);

    step.whenTheClockTicks().then(Phase.STARTED);
    step.after(ofSeconds(5)).whenTheClockTicks().then(Phase.IN_DOUBT, Milestone.FAILED);
  }

  @Test
  void theFirstCauseTravelsUnchanged() {
    assertThat(payment(BEFORE_DONE, OPEN).when(REFUSED).events.get(0).cause())
        .isEqualTo(new Failure("payment", Failure.DECLINED, "no_funds"));
    assertThat(
            payment(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP, BEFORE_GAVE_UP)
                .when(UNDONE)
                .events
                .get(0)
                .cause())
        .isEqualTo(Failure.of("shipping", Failure.REFUSED));
  }

  @Test
  void anEffectThatCannotBeBarredIsWatchedForThirtyDays() {
    Given step = shipping(BEFORE_DONE, OPEN, TIME_UP);

    step.after(ofSeconds(9)).when(OPEN).then(Phase.IN_DOUBT);
    step.after(ofSeconds(1)).when(OPEN).then(Phase.WATCHING, Milestone.ABANDONED);
    step.after(ofDays(29)).when(OPEN).then(Phase.WATCHING);
    step.after(ofDays(1)).when(OPEN).then(Phase.CLOSED);
  }
}
