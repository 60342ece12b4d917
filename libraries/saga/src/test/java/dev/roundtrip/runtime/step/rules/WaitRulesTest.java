package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.BLOCKED;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.PENDING;
import static dev.roundtrip.runtime.step.rules.Given.Input.PROMPT;
import static dev.roundtrip.runtime.step.rules.Given.Input.RESTART;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WaitRulesTest {
  private static Given awaiting() {
    return Given.payment(Mode.BUYER, Capture.CHECKOUT, BEFORE_DONE)
        .when(OPEN)
        .then(Phase.AWAITING, Milestone.AWAITED);
  }

  @Test
  void aWaitingOrderMakesNoCallUntilItsTimeIsUp() {
    Given step = awaiting();

    assertThat(step.rules.nextCall(step.progress, 0)).isEmpty();
    assertThat(step.rules.dueAt(step.progress)).contains(Given.PAY_BY);
  }

  @Test
  void aDeclineChangesNothingAndTheNextCardPays() {
    awaiting()
        .and(PROMPT)
        .when(OPEN)
        .then(Phase.AWAITING)
        .and(PROMPT)
        .when(DONE)
        .then(Phase.DONE, Milestone.DONE);
  }

  @Test
  void anAnswerThatMayBeOlderThanAPromptDoesNotEndTheLook() {
    awaiting().and(PROMPT, PROMPT).when(OPEN).then(Phase.CHECKING).when(OPEN).then(Phase.AWAITING);
  }

  @Test
  void theLastLookFindsWhoPaidUnannounced() {
    awaiting().and(TIME_UP).when(DONE).then(Phase.DONE, Milestone.DONE);
  }

  @Test
  void whoNeverPaysIsBarred() {
    Given step = awaiting().and(TIME_UP).when(OPEN).then(Phase.IN_DOUBT, Milestone.FAILED);

    assertThat(step.progress.cause().reason()).isEqualTo(Failure.NOT_PAID);
    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.ABANDON);
  }

  @Test
  void aVoucherThatIsPaidTooLateIsRefunded() {
    awaiting()
        .and(TIME_UP, PENDING, PENDING)
        .when(DONE)
        .then(Phase.UNDOING, Milestone.LATE_EFFECT_FOUND);
  }

  @Test
  void aLookThatWasSentInTimeIsNotTheLastLook() {
    Given step = awaiting().and(PROMPT);
    CallResult early = new CallResult(Operation.LOOK_UP, new Outcome.Open(Map.of()), Given.START);

    Progress after = step.rules.answered(step.progress, early, Given.PAY_BY).progress();

    assertThat(step.rules.tick(after, Given.PAY_BY).progress().phase()).isEqualTo(Phase.CHECKING);
  }

  @Test
  void promptsAndSilenceDoNotPutOffTheEnd() {
    Given step = awaiting().and(TIME_UP, UNKNOWN).after(Duration.ofSeconds(20)).and(PROMPT, OPEN);

    assertThat(step.rules.dueAt(step.progress))
        .contains(Given.PAY_BY.plus(Given.TIMING.deadline()));
  }

  @Test
  void aLookThatIsTurnedAwayHasTimeUntilTheHoldExpires() {
    Given step = awaiting().and(TIME_UP).after(Duration.ofSeconds(290)).and(BLOCKED);

    step.whenTheClockTicks().then(Phase.CHECKING);
    assertThat(step.rules.dueAt(step.progress)).contains(Given.START.plus(Given.HOLD));
  }

  @Test
  void aFreshStartGivesALookItsDeadlineAndTheBuyerNoMoreThanTheLostTime() {
    Duration lost = Duration.ofMinutes(2);
    Given step = awaiting().and(TIME_UP).after(lost);
    Context retimed = step.progress.context().timedFrom(step.now, Given.HOLD, lost);

    step.progress = step.rules.retimed(step.progress, retimed, step.now, step.now).progress();

    assertThat(step.rules.dueAt(step.progress)).contains(step.now.plus(Given.TIMING.deadline()));
    step.when(OPEN).then(Phase.AWAITING);
    assertThat(step.rules.dueAt(step.progress)).contains(step.now.plus(lost));
  }

  @Test
  void ourOwnDowntimeLeavesTimeForTheLook() {
    awaiting()
        .and(PROMPT)
        .after(Duration.ofMinutes(12))
        .and(RESTART)
        .whenTheClockTicks()
        .then(Phase.CHECKING);
  }
}
