package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Terms;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What sets one step apart from the others. Its service supplies this, and the mechanism knows no
 * step by name.
 *
 * @param words the events in which it reports its milestones
 * @param listensTo the built-in steps that can be its neighbours; added steps are always heard
 * @param ownReferences the references that it files under their bare names, without its own in
 *     front
 * @param mayRefuseCancellation whether an effect that can no longer be undone lets a cancelled
 *     order stand
 * @param othersAwaitItsUndo whether the steps before it wait while its undo is slow or has failed
 * @param followsTerms whether the order's terms say who has its effect, and when it is taken
 * @param division what an order's parts are to it
 */
public record StepPolicy(
    Vocabulary words,
    List<String> listensTo,
    Set<String> ownReferences,
    boolean mayRefuseCancellation,
    boolean othersAwaitItsUndo,
    boolean followsTerms,
    Division division) {

  /** How a step's work on an order is divided among the order's parts. */
  public enum Division {
    /** It hears only the checkout and whole cancellations. */
    NONE,
    /** There is one effect, and each part undoes an amount of it. */
    AMOUNTS,
    /** Each part has an effect of its own. */
    LABELS
  }

  /** A step that a shop adds. It can stand anywhere on a route. */
  public static final StepPolicy ADDED_STEP =
      new StepPolicy(
          Vocabulary.ADDED_STEP,
          Route.STANDARD.steps(),
          Set.of(),
          false,
          false,
          false,
          Division.NONE);

  Terms.Mode modeOf(Context context) {
    return followsTerms ? context.mode() : Terms.Mode.CHARGE;
  }

  /** The milestone that one of the step's own events reports, unless that is only a fact. */
  Optional<Milestone> milestoneOf(Event said) {
    return Stream.of(Milestone.values())
        .filter(this::leadsTo)
        .filter(each -> each == Milestone.FAILED || each.standing == said.standing())
        // Payment has one word for both.
        .filter(
            each -> each != Milestone.DONE || said.part() != null || said.signal() == each.signal)
        .filter(each -> said.is(words.say(each, said.context(), "").getClass()))
        .findFirst();
  }

  private boolean leadsTo(Milestone milestone) {
    return switch (milestone) {
      case CANCEL_REFUSED -> mayRefuseCancellation;
      case AWAITED, SECURED, DUE, TAKEN, CAPTURE_OVERDUE, NO_LONGER_DUE -> followsTerms;
      case REDUCED, NOTHING_TO_UNDO -> division == Division.AMOUNTS;
      default -> true;
    };
  }
}
