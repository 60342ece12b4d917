package dev.roundtrip.order.rules;

import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.Optional;

/** An order's details: the revisions that keep what people type, and their erasure. */
public final class DetailsRules {
  /** Keeps the details of the largest order within one record. */
  private static final int MAX_TEXTS = 500;

  private DetailsRules() {}

  /** The note of an event that is written with a revision of the details. */
  static String kept(String what) {
    return what + TimelineEntry.BEFORE_NOTE + TimelineEntry.IN_DETAILS;
  }

  /** What the next revision builds on. {@code details} is the latest, unless they are erased. */
  static Details current(OrderStory story, Optional<Details> details) {
    return story.erased() ? withNothingPersonal(story) : details.orElseThrow();
  }

  static Details withNote(OrderStory story, Optional<Details> details, int sequence, String note) {
    return current(story, details).withText(sequence, TimelineEntry.noteName(sequence), note);
  }

  /** Adds the revision that keeps the note of the one event that was made on the story. */
  static OrderDecision keepingNote(
      OrderStory story, OrderDecision made, Optional<Details> details, String note) {
    return current(story, details).texts().size() >= MAX_TEXTS
        ? OrderDecision.refuse(
            story, "This order has " + MAX_TEXTS + " notes already. Settle it without one.")
        : made.revising(withNote(story, details, story.nextSequence(), note));
  }

  private static Details withNothingPersonal(OrderStory story) {
    Context context = story.context();
    return Details.asPlaced(
        new Order(
            story.orderId(),
            story.lines(),
            context.amount(),
            context.currency(),
            context.warehouse(),
            null,
            null,
            null,
            null));
  }

  public static OrderDecision erase(OrderStory story, String by, Instant now) {
    if (story.erased()) {
      return OrderDecision.nothing(story.withoutNotes());
    }
    if (story.open()) {
      return OrderDecision.refuse(
          story,
          "The order is still under way. Erase it once it has ended and nothing is outstanding.");
    }
    Parts parts = Parts.of(story);
    if (parts.changes(Part.Kind.RETURN).anyMatch(each -> each.stage() == Change.Stage.ANNOUNCED)) {
      return OrderDecision.refuse(
          story, "A return is under way. Erase the order once it is received or cancelled.");
    }
    if ((story.context().labelsAtPacking() || parts.divided())
        && !Parts.toPack(story, parts, new OrderedGoods(story)).none()) {
      return OrderDecision.refuse(
          story,
          "Some goods have no label yet. Erase the order once they are packed or cancelled.");
    }
    return new OrderTransition(story.withoutNotes(), now).by(by).emit(new DetailsErased(by));
  }
}
