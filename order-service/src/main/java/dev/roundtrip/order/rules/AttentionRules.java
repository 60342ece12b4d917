package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** What a person can do about a stuck step, in the checkout or in a part. The step decides. */
public final class AttentionRules {
  private static final Map<String, String> CANNOT_BE_SETTLED =
      Map.of(
          Standing.CAPTURE_OVERDUE,
          "Only the provider can end a capture, and Roundtrip keeps asking. Capture or cancel the payment there.",
          Standing.DISPUTED,
          "Only the provider can end a dispute. Answer it there, and settle it here if it is lost.",
          Standing.SHORT_ON_SHELF,
          "Only a count, a cancellation or a dispatch ends a shortage.");

  private AttentionRules() {}

  /** Asks each stuck step to look and try its undo again: in one part, or with null in all. */
  public static OrderDecision retry(
      OrderStory story, @Nullable String part, String by, Instant now) {
    List<StepState> stuck = story.stuck().stream().filter(step -> step.isIn(part)).toList();
    if (stuck.isEmpty()) {
      boolean underWay =
          story.outstanding().stream().anyMatch(step -> step.isIn(part))
              || requests(story, RetryRequested.class, part).findAny().isPresent();
      return underWay
          ? OrderDecision.nothing(story)
          : OrderDecision.refuse(
              story, "No step of this " + (part == null ? "order" : "part") + " needs attention.");
    }
    if (stuck.stream().noneMatch(AttentionRules::hasUndo)) {
      return OrderDecision.refuse(
          story,
          CANNOT_BE_SETTLED.getOrDefault(
              String.valueOf(stuck.get(0).trouble()), "There is no call to try again. Settle it."));
    }
    OrderDecision asked = OrderDecision.nothing(story);
    for (StepState step : stuck) {
      if (hasUndo(step) && !Standing.CAPTURE_OVERDUE.equals(step.trouble())) {
        asked = asked.then(answering(asked.story(), step, by, now).emit(new RetryRequested(by)));
      }
    }
    return asked;
  }

  private static boolean hasUndo(StepState step) {
    return !Part.PROVIDER.equals(step.part()) && !Standing.SHORT_ON_SHELF.equals(step.trouble());
  }

  /**
   * Tells a stuck step what a person did about it. The note may name a customer, so it goes into
   * the details, and the event only says so.
   *
   * @param details their latest revision; only a settlement with a note needs it
   */
  public static OrderDecision settle(
      OrderStory story, Optional<Details> details, Settlement asked, String by, Instant now) {
    String reference = asked.reference();
    String note = requireNonNullElse(asked.note(), "");
    String noted = note.isEmpty() ? reference : reference + TimelineEntry.BEFORE_NOTE + note;
    List<StepState> stuck =
        story.stuck().stream()
            .filter(step -> step.step().equals(asked.step()) && step.isIn(asked.part()))
            .toList();
    // A repeat that names no part must not go on to settle another.
    boolean repeat =
        requests(story, SettleRequested.class, asked.part())
            .filter(event -> asked.step().equals(event.entry().addressedTo()))
            .filter(event -> noted.equals(event.entry().withNoteFrom(details).note()))
            .anyMatch(
                event ->
                    stuck.stream()
                        .filter(step -> !settled(story, step))
                        .noneMatch(step -> Objects.equals(step.partId(), event.part())));
    if (repeat) {
      return OrderDecision.nothing(story);
    }
    if (stuck.isEmpty()) {
      return OrderDecision.refuse(
          story, "That step of this order does not need attention, so there is nothing to settle.");
    }
    // The checkout comes first, and has no name to give.
    StepState step = stuck.get(0);
    if (stuck.size() > 1 && step.part() != null) {
      return OrderDecision.refuse(
          story,
          Refusal.conflict(
              "That step needs attention in several parts. Give part as one of "
                  + stuck.stream().map(StepState::partId).toList()
                  + "."));
    }
    if (settled(story, step)) {
      return OrderDecision.refuse(
          story,
          "That step is settled already, so nothing was recorded. Pay nothing more. It closes once its provider answers.");
    }
    String obstacle = CANNOT_BE_SETTLED.get(String.valueOf(step.trouble()));
    if (obstacle != null) {
      return OrderDecision.refuse(story, obstacle);
    }
    OrderDecision settled =
        answering(story, step, by, now)
            .note(note.isEmpty() ? reference : DetailsRules.kept(reference))
            .emit(
                new SettleRequested(by, reference, note.isEmpty() ? "" : TimelineEntry.IN_DETAILS));
    return note.isEmpty() ? settled : DetailsRules.keepingNote(story, settled, details, note);
  }

  /**
   * Whether a person's settlement stands, so that the step undoes nothing. A doubt keeps it, even
   * for an effect that is found after the step has closed. Any other trouble means that the step
   * has set it aside.
   */
  public static boolean settled(OrderStory story, StepState step) {
    if (!step.standing().outstanding()) {
      return false;
    }
    boolean settled = false;
    boolean inDoubt = false;
    for (StoryEvent event : story.events()) {
      TimelineEntry entry = event.entry();
      if (!Objects.equals(event.part(), step.partId())) {
        continue;
      }
      if (entry.is(SettleRequested.class)) {
        settled |= step.step().equals(entry.addressedTo());
      } else if (entry.writer().equals(step.step())) {
        settled &=
            (inDoubt || entry.standing().outstanding())
                && (entry.trouble() == null || Standing.STILL_IN_DOUBT.equals(entry.trouble()));
        inDoubt = entry.standing().ofEffect(entry.trouble()) == Standing.IN_DOUBT;
      }
    }
    return settled;
  }

  private static Stream<StoryEvent> requests(
      OrderStory story, Class<? extends SpecificRecord> kind, @Nullable String part) {
    return story.events().stream()
        .filter(event -> event.entry().is(kind) && (part == null || part.equals(event.part())));
  }

  /** Names the step's call for a person as the cause, so that the step acts on it only once. */
  private static OrderTransition answering(
      OrderStory story, StepState step, String by, Instant now) {
    Part part = step.part();
    String series = part == null ? step.step() : Parts.seriesName(step.step(), part);
    OrderTransition request =
        new OrderTransition(story, now)
            .by(by)
            .to(step.step())
            .after(story.lastOfAll(entry -> entry.step().equals(series)).orElseThrow());
    return part == null ? request : request.about(part, 0);
  }
}
