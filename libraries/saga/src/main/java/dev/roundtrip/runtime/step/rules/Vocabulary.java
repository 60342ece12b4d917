package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.avro.LateEffectFound;
import dev.roundtrip.avro.StepAbandoned;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepFailed;
import dev.roundtrip.avro.StepSkipped;
import dev.roundtrip.avro.StepStarted;
import dev.roundtrip.avro.StepUndone;
import dev.roundtrip.avro.UndoDelayed;
import dev.roundtrip.avro.UndoFailed;
import dev.roundtrip.avro.UndoRetried;
import dev.roundtrip.avro.UndoSettled;
import dev.roundtrip.schemas.Context;
import org.apache.avro.specific.SpecificRecord;

/** A step's own words for its milestones: the events of its topic. */
@FunctionalInterface
public interface Vocabulary {
  /** The words of every step that a shop adds. */
  Vocabulary ADDED_STEP =
      (milestone, context, settlement) ->
          switch (milestone) {
            case STARTED -> new StepStarted();
            case DONE -> new StepDone();
            case SKIPPED -> new StepSkipped();
            case FAILED -> new StepFailed();
            case LATE_EFFECT_FOUND -> new LateEffectFound();
            case ABANDONED -> new StepAbandoned();
            case UNDONE -> new StepUndone();
            case UNDO_DELAYED -> new UndoDelayed();
            case UNDO_FAILED -> new UndoFailed();
            case UNDO_RETRIED -> new UndoRetried();
            case UNDO_SETTLED -> new UndoSettled(settlement);
            default ->
                throw new IllegalStateException("this step's policy never leads to " + milestone);
          };

  /** The event's body. {@code settlement} is the reference that a person gave, or empty. */
  SpecificRecord say(Milestone milestone, Context context, String settlement);
}
