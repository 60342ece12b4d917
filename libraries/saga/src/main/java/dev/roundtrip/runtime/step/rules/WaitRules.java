package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Failure;
import java.time.Instant;

/**
 * Waiting for somebody else to have the effect at the provider. The step rests, and looks only when
 * it is prompted and once more when the time is up.
 */
final class WaitRules {
  private final Timing timing;
  private final DoubtRules doubting;

  WaitRules(Timing timing, DoubtRules doubting) {
    this.timing = timing;
    this.doubting = doubting;
  }

  static void begin(StepTransition work) {
    work.enter(Phase.AWAITING);
    work.say(Milestone.AWAITED);
  }

  void prompted(StepTransition work) {
    if (work.phase == Phase.CHECKING) {
      work.prompted = true;
    } else if (!work.mode().manual()) {
      look(work);
    }
  }

  /** Takes an answer that found no effect. A decline changes nothing: the buyer may try again. */
  void notYet(StepTransition work, Instant asked) {
    if (work.takePrompt()) {
      return;
    }
    if (asked.isBefore(payBy(work))) {
      work.enter(Phase.AWAITING);
    } else {
      doubting.giveUp(work, notPaid(work));
    }
  }

  /** The look has not reached the provider, so its time starts again while the stock is held. */
  void heldUp(StepTransition work) {
    Instant renewed = work.now.plus(timing.deadline());
    if (work.context.holdExpired(renewed)) {
      renewed = requireNonNull(work.context.holdExpiresAt());
    }
    if (renewed.isAfter(requireNonNull(work.deadline))) {
      work.deadline = renewed;
    }
  }

  void tick(StepTransition work) {
    if (work.phase == Phase.CHECKING) {
      if (work.reached(work.deadline)) {
        doubting.giveUp(work, notPaid(work));
      }
    } else if (work.reached(work.context.payBy())) {
      if (work.mode().manual()) {
        work.close(notPaid(work));
      } else {
        look(work);
      }
    }
  }

  /** Neither a silent provider nor a stream of prompts keeps the stock for long past its time. */
  private void look(StepTransition work) {
    work.enter(Phase.CHECKING);
    work.deadline = (work.reached(payBy(work)) ? work.now : payBy(work)).plus(timing.deadline());
  }

  private static Instant payBy(StepTransition work) {
    return requireNonNull(work.context.payBy(), "inventory fixes the time when it reserves");
  }

  private static Failure notPaid(StepTransition work) {
    return work.failure(Failure.NOT_PAID, null);
  }
}
