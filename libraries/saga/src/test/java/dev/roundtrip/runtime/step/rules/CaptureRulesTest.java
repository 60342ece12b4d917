package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.AUTHORISED;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.CAPTURE;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.PROMPT;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaptureRulesTest {
  private static Given secured() {
    return Given.payment(Mode.CHARGE, Capture.DISPATCH, BEFORE_DONE, OPEN)
        .when(AUTHORISED)
        .then(Phase.SECURED, Milestone.SECURED);
  }

  @Test
  void anAuthorisationIsCapturedADayBeforeItLapses() {
    Given step = secured();
    assertThat(step.rules.nextCall(step.progress, 0)).isEmpty();

    step.when(TIME_UP).then(Phase.CAPTURING);

    assertThat(step.now).isEqualTo(Given.LAPSES_AT.minus(Duration.ofDays(1)));
    assertThat(step.rules.nextCall(step.progress, 0)).contains(Operation.CAPTURE);
    assertThat(step.rules.nextCall(step.progress, 1)).contains(Operation.LOOK_UP);
  }

  @Test
  void anAuthorisationIsNotEnoughForAnOrderThatIsCapturedAtCheckout() {
    Given.payment(BEFORE_DONE, OPEN).when(AUTHORISED).then(Phase.STARTED);
  }

  @Test
  void givingUpBarsThePaymentAndRefundsNothing() {
    secured()
        .and(AFTER_GAVE_UP)
        .after(Duration.ofMinutes(1))
        .when(AUTHORISED)
        .then(Phase.IN_DOUBT)
        .when(REFUSED)
        .then(Phase.CLOSED, Milestone.ABANDONED);
  }

  @Test
  void aCaptureThatCrossedACancellationIsRefunded() {
    secured()
        .and(TIME_UP, AFTER_GAVE_UP)
        .when(DONE)
        .then(Phase.UNDOING, Milestone.LATE_EFFECT_FOUND);
  }

  @Test
  void anOverdueCaptureCallsAPersonOnceAndGoesOn() {
    Given step =
        secured()
            .and(CAPTURE, UNKNOWN)
            .when(TIME_UP)
            .then(Phase.CAPTURING, Milestone.CAPTURE_OVERDUE);
    assertThat(step.events).extracting(Event::standing).containsExactly(Standing.STUCK);

    step.when(TIME_UP).then(Phase.CAPTURING).when(DONE).then(Phase.DONE, Milestone.TAKEN);
  }

  @Test
  void theDoubtAfterAnOverdueCaptureCanBecomeOverdueToo() {
    secured().and(CAPTURE, TIME_UP, REFUSED).when(TIME_UP).then(Phase.IN_DOUBT, Milestone.FAILED);
  }

  @Test
  void anAnswerThatMayBeOlderThanAPromptDoesNotEndTheLook() {
    secured().and(PROMPT, PROMPT).when(AUTHORISED).then(Phase.VERIFYING);
  }

  @Test
  void aCaptureOfLessThanTheAmountFailsTheOrderAndIsRefunded() {
    Outcome part = new Outcome.Done(Map.of("capturedInPart", "3000"));
    Given secured = Given.payment(Mode.CHARGE, Capture.DISPATCH, BEFORE_DONE, OPEN, AUTHORISED);
    Given unseen = Given.payment(Mode.BUYER, Capture.DISPATCH, BEFORE_DONE, OPEN, PROMPT);

    for (Given step : List.of(secured.and(CAPTURE), unseen)) {
      step.whenAnswered(part).then(Phase.IN_DOUBT, Milestone.FAILED);
      step.whenAnswered(part).then(Phase.UNDOING, Milestone.LATE_EFFECT_FOUND);
      assertThat(step.progress.cause().code()).isEqualTo("captured_in_part");
    }
  }
}
