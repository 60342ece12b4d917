package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * Answers for a step that knows no parts. Its undo has no amount, so it must never be asked to undo
 * some of an order, or what is left of one. A person does that.
 */
final class WholeOrdersOnly {
  private WholeOrdersOnly() {}

  static boolean appliesTo(Step step, Work work) {
    return (work.part().isPresent() || work.known() != null) && !step.handlesParts(work);
  }

  static CompletionStage<Outcome> answer(Step step, Operation operation, Work work) {
    return switch (operation) {
      case PREPARE, EXECUTE -> new Outcome.Refused(Failure.REFUSED, Failure.OWN_LABEL_NEEDED).now();
      case COMPENSATE -> new Outcome.Refused(Failure.REFUSED, Standing.UNDO_BY_HAND).now();
      // These two are about the checkout's effect, so the step can say whether that still stands.
      case LOOK_UP, REVIEW ->
          Part.FIRST_PARCEL.equals(work.context().part())
                  || Part.PROVIDER.equals(work.context().part())
              ? step.lookUp(work.whole())
              : new Outcome.Done(Map.of()).now();
      case ABANDON, CAPTURE -> new Outcome.Unknown("parts_not_handled").now();
    };
  }
}
