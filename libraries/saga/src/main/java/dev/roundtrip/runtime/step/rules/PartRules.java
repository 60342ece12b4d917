package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one kind of {@link StepPolicy.Division} adds to the rules of a single run. */
interface PartRules {
  /** Reacts to the order service's event about a part. */
  void hear(RunsTransition order, Part part, Event event);

  /** A neighbour has given up, or the whole order is cancelled. */
  void wholeGivenUp(RunsTransition order, Event event);

  /** Any other event for the checkout, such as a person's settlement. */
  default void checkoutHears(RunsTransition order, Event event) {
    order.pass(Run.CHECKOUT, event);
  }

  /** Takes in the answer to any call but a review. */
  default void answered(RunsTransition order, int number, CallResult answer) {
    order.take(number, order.rules.answered(order.get(number).progress(), answer, order.now));
  }

  /** The runs that may have news, now that the provider has named the order. */
  List<Run> toReview(RunsTransition order);

  /** Takes in a review's answer. {@code check} is the request that it answers, if any. */
  void reviewed(RunsTransition order, int number, Outcome outcome, Review.@Nullable Check check);

  /** Ends every decision: moves whichever runs have been waiting for the others. */
  void reconcile(RunsTransition order);

  /** Whether the rest of the order stands in the way of this run's undo. */
  default boolean bars(Runs runs, Run run) {
    return false;
  }
}
