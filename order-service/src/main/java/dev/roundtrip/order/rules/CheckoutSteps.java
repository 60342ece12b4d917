package dev.roundtrip.order.rules;

import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Where each step stands with an order's checkout, by its timeline. */
final class CheckoutSteps {
  private CheckoutSteps() {}

  /** The steps that have spoken, in the route's order. */
  static List<StepState> of(OrderStory story) {
    List<StepState> steps = new ArrayList<>(story.route().steps().size());
    for (String step : story.route().steps()) {
      StepState state = null;
      for (TimelineEntry entry : story.timeline()) {
        if (entry.step().equals(step)) {
          // A shortage is told among the parts, and so is its end.
          boolean shortage = Standing.SHORT_ON_SHELF.equals(entry.trouble());
          Standing standing = shortage ? Standing.DONE : entry.standing();
          state =
              new StepState(
                  step,
                  standing,
                  shortage ? null : entry.trouble(),
                  state == null
                      ? entry.time()
                      : StepState.since(state.standing(), state.since(), standing, entry.time()));
        } else if (state != null
            && state.standing() == Standing.STUCK
            && step.equals(entry.addressedTo())
            && (entry.is(RetryRequested.class) || entry.is(SettleRequested.class))) {
          // A person has acted, and the step has yet to answer.
          state = new StepState(step, Standing.UNDOING, null, state.since());
        }
      }
      if (story.cause() != null
          && step.equals(Route.PAYMENT)
          && (state == null || state.standing() == Standing.CLOSED)
          && story.recordUnheard()) {
        // The money is owed, and payment has yet to say so.
        state = new StepState(step, Standing.UNDOING, null, story.updatedAt());
      }
      if (state != null) {
        steps.add(state);
      }
    }
    return steps;
  }

  /** The steps that are in doubt or being undone, or that will be as soon as they hear. */
  static List<StepState> outstanding(OrderStory story) {
    boolean unwound = story.status() == Status.FAILED || story.status() == Status.CANCELLED;
    if (story.cause() == null) {
      return story.context().capturesAtDispatch()
          ? of(story).stream()
              .filter(step -> Standing.CAPTURE_OVERDUE.equals(step.trouble()))
              .toList()
          : List.of();
    }
    return of(story).stream()
        .filter(
            step ->
                switch (step.standing()) {
                  case IN_DOUBT, UNDOING, STUCK -> true;
                  case WORKING, AWAITING, DONE ->
                      unwound
                          || (story.status() == Status.COMPENSATING
                              && !step.step().equals(Route.INVENTORY));
                  case CLOSED -> false;
                })
        .toList();
  }

  /** The step that holds the order up, until it has ended. */
  static Optional<String> waitingOn(OrderStory story) {
    if (story.status().ended()) {
      return Optional.empty();
    }
    if (story.status() == Status.PENDING) {
      return Optional.of(
          story.route().steps().stream()
              .filter(step -> !story.signalled(step, Signal.DONE))
              .findFirst()
              .orElse(Route.INVENTORY));
    }
    // Unwinding runs last first: from the earliest step that has given up, or for a cancellation
    // from the end.
    int gaveUp =
        IntStream.range(0, story.route().steps().size())
            .filter(at -> story.signalled(story.route().steps().get(at), Signal.GAVE_UP))
            .findFirst()
            .orElse(story.route().steps().size());
    return Optional.of(story.route().steps().get(Math.max(0, gaveUp - 1)));
  }
}
