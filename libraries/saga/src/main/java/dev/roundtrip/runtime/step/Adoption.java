package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Forgotten;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsDecision;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Answers in the provider's place when a run is about to prepare an effect that the provider
 * already has, because the order or its part has been sent again after a restore.
 */
final class Adoption {
  private final RunRules rules;
  private final Provider provider;
  private final PartitionContext partition;
  private final ForgottenEffects forgotten;

  Adoption(
      RunRules rules, Provider provider, PartitionContext partition, ForgottenEffects forgotten) {
    this.rules = rules;
    this.provider = provider;
    this.partition = partition;
    this.forgotten = forgotten;
  }

  /** Empty if the run is to prepare its own effect. */
  Optional<RunsDecision> of(Runs runs, Run run) {
    Forgotten known = forgotten.of(runs.orderId());
    if (known.items().isEmpty()) {
      return Optional.empty();
    }
    Optional<Listing.Effect> found = known.toAdopt(run);
    if (found.isEmpty()) {
      return known
          .refusalOf(run)
          .map(no -> answered(RunsDecision.nothing(runs), run.number(), Operation.PREPARE, no));
    }
    Listing.Effect effect = found.get();
    forgotten.change(runs.orderId(), before -> before.adopting(effect));
    Outcome open =
        provider.sanitized(
            rules.workOf(runs, run.progress()), new Outcome.Open(effect.references()));
    RunsDecision started =
        answered(RunsDecision.nothing(runs), run.number(), Operation.PREPARE, open);
    if (effect.state() == Listing.State.UNDONE
        && effect.currency() == null
        && partition.upgrade().finished(Part.FORMAT)) {
      return Optional.of(voided(started, run, open.references()));
    }
    // A buyer may have paid already.
    return Optional.of(started.then(rules.prompted(started.runs(), partition.now())));
  }

  /**
   * The goods may have left under another label, so the order must not fail and be refunded. Its
   * label is bought and void in one transaction, so that nothing can be dispatched in between.
   */
  private RunsDecision voided(RunsDecision started, Run run, Map<String, String> references) {
    RunsDecision bought =
        answered(started, run.number(), Operation.LOOK_UP, new Outcome.Done(references));
    return answered(
        bought.then(rules.review(bought.runs(), partition.now())),
        run.number() == Run.CHECKOUT ? Part.FIRST_PARCEL.number() : run.number(),
        Operation.REVIEW,
        new Outcome.Undone(references));
  }

  private RunsDecision answered(
      RunsDecision soFar, int number, Operation operation, Outcome outcome) {
    Instant now = partition.now();
    return soFar.then(
        rules.answered(soFar.runs(), number, new CallResult(operation, outcome, now), now));
  }

  /** A provider that has no listing says only now that it has had the effect before. */
  void noteRefusal(Supplier<Work> prepared, CallResult answer) {
    if (answer.outcome() instanceof Outcome.Refused refused
        && Failure.DONE_BEFORE.equals(refused.code())) {
      Work work = prepared.get();
      Listing.Effect effect =
          new Listing.Effect(
              work.orderId(), work.key(), Map.of(), Listing.State.STANDS, 0, null, null, false);
      forgotten.change(work.orderId(), known -> known.with(effect, partition.now()));
    }
  }
}
