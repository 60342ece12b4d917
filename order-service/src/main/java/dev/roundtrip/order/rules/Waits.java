package dev.roundtrip.order.rules;

import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What an open order waits for.
 *
 * @param since when it was placed or its wait for the buyer ended, or for an order that is being
 *     undone, its oldest wait
 */
public record Waits(List<StepState> steps, Instant since) {
  public static Waits of(OrderStory story) {
    boolean forward = story.status() == Status.PENDING;
    List<StepState> waits =
        new ArrayList<>(
            story.outstanding().stream()
                .filter(step -> story.status().ended() || step.standing() != Standing.DONE)
                .toList());
    story.partWork().stream()
        .filter(step -> step.standing() == Standing.WORKING)
        .forEach(waits::add);
    story
        .waitingOn()
        .filter(step -> waits.stream().noneMatch(wait -> wait.step().equals(step)))
        .ifPresent(
            step ->
                waits.add(
                    new StepState(
                        step,
                        forward ? Standing.WORKING : Standing.UNDOING,
                        null,
                        story.updatedAt())));
    return new Waits(
        List.copyOf(waits),
        waits.stream()
            .map(StepState::since)
            .min(Comparator.naturalOrder())
            .filter(since -> !forward)
            .orElseGet(() -> underWaySince(story)));
  }

  /** The steps that have something to do for it, and do not wait for a person. */
  public List<String> heldUpBy() {
    return steps.stream()
        .filter(wait -> wait.standing() != Standing.STUCK)
        .map(StepState::step)
        .distinct()
        .toList();
  }

  /** A buyer may take days, which says nothing about the services. */
  private static Instant underWaySince(OrderStory story) {
    return story.timeline().stream()
        .dropWhile(entry -> entry.standing() != Standing.AWAITING)
        .skip(1)
        .findFirst()
        .map(TimelineEntry::time)
        .orElse(story.context().placedAt());
  }
}
