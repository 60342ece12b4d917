package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.util.Map;

/**
 * An effect that people have and undo, with no provider. Its record can come at any time: before
 * the step's turn, or after it has closed. One that the order no longer needs is owed.
 */
final class ManualRules {
  private ManualRules() {}

  /** The step before is done. */
  static void begin(StepTransition work) {
    if (recorded(work)) {
      work.enter(Phase.DONE);
      work.say(Milestone.DONE);
    } else if (work.context.amount() == 0) {
      work.enter(Phase.SKIPPED);
      work.say(Milestone.SKIPPED);
    } else if (work.mode() == Terms.Mode.ON_DELIVERY) {
      work.enter(Phase.DUE);
      work.say(Milestone.DUE);
    } else {
      WaitRules.begin(work);
    }
  }

  static void record(StepTransition work, Event event) {
    if (recorded(work) || !(event.body() instanceof PaymentRecorded payment)) {
      return;
    }
    // An order that was placed as paid moves because its turn has come, whichever is read first.
    if (work.phase != Phase.AWAITING || work.mode() != Terms.Mode.PAID) {
      work.causeId = event.id();
    }
    work.learn(Map.of(Context.PAYMENT_REFERENCE, payment.getReference()));
    switch (work.phase) {
      case PREPARING -> {
        if (event.cause() == null) {
          work.enter(Phase.RECORDED);
        } else {
          work.close(event.cause());
        }
      }
      case AWAITING -> begin(work);
      case DUE -> {
        work.enter(Phase.DONE);
        work.say(Milestone.TAKEN);
      }
      default -> {}
    }
  }

  /** Ends every decision. Where a provider would be called now, there is only a person. */
  static void conclude(StepTransition work) {
    switch (work.phase) {
      case CLOSED -> {
        if (recorded(work) && !work.undo.settled() && work.context.amount() > 0) {
          work.say(Milestone.LATE_EFFECT_FOUND);
          UndoRules.stuck(work, Standing.UNDO_BY_HAND);
        }
      }
      case UNDOING, RETRYING -> UndoRules.stuck(work, Standing.UNDO_BY_HAND);
      case SETTLING -> {
        work.enter(Phase.CLOSED);
        work.say(Milestone.UNDO_SETTLED);
      }
      default -> {}
    }
  }

  private static boolean recorded(StepTransition work) {
    return work.context.references().containsKey(Context.PAYMENT_REFERENCE);
  }
}
