package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.IRREVERSIBLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.PENDING;
import static dev.roundtrip.runtime.step.rules.Given.Input.PROMPT;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNDONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Signal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The way back, where it matters what came before. */
class UndoRulesTest {
  private static Given refunding() {
    return Given.payment(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP);
  }

  private static Given voiding() {
    return Given.shipping(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP);
  }

  @Test
  void aSlowOrFailedRefundHoldsNobodyUpButALiveLabelDoes() {
    for (Given.Input trouble : new Given.Input[] {UNKNOWN, REFUSED}) {
      assertThat(refunding().when(trouble).events.get(0).signal()).isEqualTo(Signal.GAVE_UP);
      assertThat(voiding().when(trouble).events.get(0).signal()).isEqualTo(Signal.NOTE);
    }
  }

  @Test
  void anOverdueUndoCallsAPersonOnceAndTheTriesGoOn() {
    refunding()
        .and(PENDING)
        .when(PENDING)
        .then(Phase.UNDOING)
        .when(TIME_UP)
        .then(Phase.UNDOING, Milestone.UNDO_FAILED)
        .when(TIME_UP)
        .then(Phase.UNDOING)
        .when(UNDONE)
        .then(Phase.UNDONE, Milestone.UNDONE);
  }

  @Test
  void aRetryTakesANewAttemptOnlyAfterSeeingThatTheChargeStands() {
    assertThat(refunding().and(REFUSED, RETRY, UNKNOWN).progress.attempt()).isEqualTo(1);
    assertThat(refunding().and(REFUSED, RETRY, PENDING).progress.attempt()).isEqualTo(1);
    assertThat(refunding().and(REFUSED, RETRY, RETRY, DONE).progress.attempt()).isEqualTo(2);
  }

  @Test
  void aRetryWhoseLookUpsAllFailAsksForAPersonAgain() {
    refunding().and(REFUSED, RETRY, UNKNOWN).when(TIME_UP).then(Phase.STUCK, Milestone.UNDO_FAILED);
  }

  @Test
  void settlingAnOverdueUndoWaitsOutItsLastCall() {
    refunding()
        .and(UNKNOWN, TIME_UP, SETTLE)
        .when(DONE)
        .then(Phase.SETTLING)
        .after(Given.TIMING.timeout())
        .when(DONE)
        .then(Phase.SETTLING)
        .after(Given.TIMING.longestUndo())
        .when(DONE)
        .then(Phase.CLOSED, Milestone.UNDO_SETTLED);
  }

  @ParameterizedTest
  @EnumSource(names = {"RETRY", "SETTLE"})
  void aLookFromBeforeAPersonActedDecidesNothing(Given.Input request) {
    Given step = refunding().and(REFUSED, RETRY, TIME_UP, request);
    CallResult stale =
        new CallResult(Operation.LOOK_UP, new Outcome.Undone(Map.of()), step.now.minusSeconds(1));

    assertThat(step.rules.answered(step.progress, stale, step.now).events()).isEmpty();
    step.when(UNDONE).then(Phase.UNDONE, Milestone.UNDONE);
  }

  @Test
  void aParcelThatLeftAfterItsOrderWasUndoneNeedsAPerson() {
    voiding()
        .and(BEFORE_GAVE_UP)
        .when(IRREVERSIBLE)
        .then(Phase.STUCK, Milestone.UNDO_FAILED)
        .and(SETTLE)
        .when(IRREVERSIBLE)
        .then(Phase.CLOSED, Milestone.UNDO_SETTLED);
  }

  @Test
  void aRefundListedAsFailedWhileItsAnswerIsOnItsWayIsLookedAtAgain() {
    refunding()
        .and(PROMPT)
        .when(UNDONE)
        .then(Phase.RECHECKING, Milestone.UNDONE)
        .when(DONE)
        .then(Phase.STUCK, Milestone.UNDO_FAILED);
  }

  @Test
  void aRefundThatWasMadeStaysMadeHoweverLongItCannotBeChecked() {
    refunding()
        .and(UNDONE, PROMPT, UNKNOWN)
        .when(TIME_UP)
        .then(Phase.RECHECKING)
        .when(UNDONE)
        .then(Phase.UNDONE);
  }

  @Test
  void aRefundListedAsFailedDuringARecheckIsLookedAtAgain() {
    refunding()
        .and(UNDONE, PROMPT, PROMPT)
        .when(UNDONE)
        .then(Phase.RECHECKING)
        .when(DONE)
        .then(Phase.STUCK, Milestone.UNDO_FAILED);
  }
}
