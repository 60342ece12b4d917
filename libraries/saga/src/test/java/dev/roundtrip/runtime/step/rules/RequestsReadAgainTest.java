package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;

import dev.roundtrip.schemas.Event;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RequestsReadAgainTest {
  @Test
  void aRetryActsOnce() {
    Given step = stuck().and(RETRY, DONE, REFUSED);

    step.whenItReads(step.heard).then(Phase.STUCK);
  }

  @Test
  void aSettlementActsOnce() {
    Given step = stuck().and(SETTLE, TIME_UP);

    step.whenItReads(step.heard).then(Phase.STUCK);
  }

  @Test
  void aSettlementThatCrossedARefusalStillCounts() {
    Event settlement = overdue().and(SETTLE).heard;

    overdue().and(REFUSED).whenItReads(settlement).then(Phase.SETTLING);
  }

  @Test
  void aRetryInFormat1ActsOnce() {
    Event retry = causedBy("o1/order/2", stuck().and(RETRY).heard);
    Given step = stuck().whenItReads(retry).then(Phase.RETRYING, Milestone.UNDO_RETRIED);

    step.after(Duration.ofMillis(5)).and(DONE, REFUSED).whenItReads(retry).then(Phase.STUCK);
  }

  private static Given stuck() {
    return Given.payment(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP, REFUSED);
  }

  private static Given overdue() {
    return Given.payment(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP, TIME_UP, TIME_UP);
  }

  private static Event causedBy(String causeId, Event event) {
    return new Event(
        event.orderId(),
        event.step(),
        event.sequence(),
        causeId,
        event.time(),
        event.type(),
        event.signal(),
        event.standing(),
        event.trouble(),
        event.addressedTo(),
        event.route(),
        event.cause(),
        event.context(),
        event.body());
  }
}
