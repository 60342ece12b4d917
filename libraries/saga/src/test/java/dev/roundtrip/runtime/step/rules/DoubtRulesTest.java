package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNKNOWN;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Standing;
import org.junit.jupiter.api.Test;

/** A provider that does not say whether the effect happened. */
class DoubtRulesTest {
  private static Given inDoubt() {
    return Given.payment(BEFORE_DONE, OPEN, TIME_UP, UNKNOWN);
  }

  private static Given overdue() {
    return inDoubt().and(TIME_UP);
  }

  @Test
  void anOverdueDoubtCallsAPersonOnceAndTheAskingGoesOn() {
    Given step = inDoubt();

    step.after(ofMinutes(59)).whenTheClockTicks().then(Phase.IN_DOUBT);
    step.after(ofMinutes(1)).whenTheClockTicks().then(Phase.IN_DOUBT, Milestone.FAILED);
    assertThat(step.events).extracting(Event::standing).containsExactly(Standing.STUCK);
    assertThat(step.events).extracting(Event::trouble).containsExactly(Standing.STILL_IN_DOUBT);
    step.when(TIME_UP).then(Phase.IN_DOUBT);
    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.ABANDON);
  }

  @Test
  void theProvidersAnswerEndsItWithNoPerson() {
    overdue().when(REFUSED).then(Phase.CLOSED, Milestone.ABANDONED);
    overdue()
        .when(DONE)
        .then(Phase.UNDOING, Milestone.LATE_EFFECT_FOUND)
        .when(TIME_UP)
        .then(Phase.UNDOING, Milestone.UNDO_DELAYED);
  }

  @Test
  void aRetryTakesItOffTheListUntilItIsOverdueAgain() {
    Given step = overdue().when(RETRY);

    assertThat(step.events).extracting(Event::standing).containsExactly(Standing.IN_DOUBT);
    step.after(ofMinutes(59)).whenTheClockTicks().then(Phase.IN_DOUBT);
    assertThat(step.when(TIME_UP).events)
        .extracting(Event::standing)
        .containsExactly(Standing.STUCK);
  }

  @Test
  void aChargeThatAPersonHasRepaidIsNotRefundedWhenItIsFound() {
    Given step = overdue().and(SETTLE, UNKNOWN, TIME_UP, RETRY);

    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.LOOK_UP);
    step.when(DONE)
        .then(Phase.SETTLING, Milestone.LATE_EFFECT_FOUND)
        .after(Given.TIMING.longestUndo())
        .when(DONE)
        .then(Phase.CLOSED, Milestone.UNDO_SETTLED);
  }

  @Test
  void aSettlementStandsWhenTheChargeLandsAfterTheProviderSaidThatItWasOpen() {
    overdue()
        .and(SETTLE, OPEN)
        .when(DONE)
        .then(Phase.SETTLING, Milestone.LATE_EFFECT_FOUND)
        .after(Given.TIMING.longestUndo())
        .when(DONE)
        .then(Phase.CLOSED, Milestone.UNDO_SETTLED);
  }

  @Test
  void aSettledPaymentThatNeverChargedIsStillBarred() {
    Given step = overdue().and(SETTLE, OPEN);

    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.ABANDON);
    step.when(REFUSED).then(Phase.CLOSED, Milestone.ABANDONED);
  }
}
