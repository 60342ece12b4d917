package dev.roundtrip.order.rules;

import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions that several kinds of part share. */
final class Admission {
  /** With {@link #MAX_LINES}, this keeps the largest order's story within one record. */
  private static final int MAX_EVENTS = 4_000;

  private static final int MAX_LINES = 50_000;

  private Admission() {}

  /**
   * A hash of a request, by which its repeat is known. Stored hashes depend on what each caller
   * lists, and on its order. The fingerprint is in no event, so nobody can try addresses against
   * it.
   */
  static String content(OrderStory story, @Nullable Object... fields) {
    StringBuilder all = new StringBuilder(story.fingerprint());
    for (Object field : fields) {
      String text = field instanceof Goods goods ? goods.units().toString() : String.valueOf(field);
      all.append(field == null ? -1 : text.length()).append(':').append(text);
    }
    return Texts.digest(all.toString());
  }

  static @Nullable String contentOf(OrderStory story, Order.@Nullable Address to) {
    return to == null
        ? null
        : content(
            story,
            to.name(),
            to.line1(),
            to.line2(),
            to.city(),
            to.state(),
            to.postalCode(),
            to.country(),
            to.phone(),
            to.company(),
            to.email());
  }

  /**
   * Answers a repeat, refuses what no part may do, and otherwise leaves the decision to {@code
   * fresh}.
   *
   * @param labelled whether the part has a label, which is fetched by its id
   */
  static OrderDecision once(
      PartTransition next,
      String id,
      boolean labelled,
      String content,
      Supplier<OrderDecision> fresh) {
    Parts parts = next.parts();
    Optional<String> earlier =
        parts
            .change(id)
            .map(Change::content)
            .or(
                () ->
                    parts
                        .parcel(id)
                        .map(Parcel::content)
                        .filter(known -> labelled || !known.isEmpty()));
    if (earlier.filter(content::equals).isPresent()) {
      return OrderDecision.nothing(next.story());
    }
    return reserved(id)
        .or(
            () ->
                Refusal.when(
                    earlier.isPresent(),
                    "This id belongs to a parcel or a change of this order with other content."))
        .or(() -> sold(next.story()))
        .or(() -> room(parts))
        .map(refusal -> OrderDecision.refuse(next.story(), refusal))
        .orElseGet(fresh);
  }

  private static Optional<Refusal> reserved(String id) {
    return id.equals(Part.PROVIDER.id())
        ? Optional.of(Refusal.invalid("id", "must not be " + id + ", which is Roundtrip's own"))
        : Optional.empty();
  }

  static Optional<Refusal> sold(OrderStory story) {
    return Refusal.when(
        !story.status().sold(),
        "This needs a completed or dispatched order, and this one is " + story.status() + ".");
  }

  private static Optional<Refusal> room(Parts parts) {
    long given =
        parts.changes().size()
            + parts.currentParcels().stream().filter(each -> !each.content().isEmpty()).count();
    long lines =
        Stream.concat(
                parts.parcels().stream().map(Parcel::goods),
                parts.changes().stream().map(Change::goods))
            .mapToLong(goods -> goods.units().size())
            .sum();
    return Refusal.when(
        given >= Part.MAX || lines >= MAX_LINES || parts.history().size() >= MAX_EVENTS,
        "An order can have %d parcels and changes, with %d lines and %d events among them, and this one is full."
            .formatted(Part.MAX, MAX_LINES, MAX_EVENTS));
  }

  /** {@code held} is what the change has already taken from what is left. */
  static Optional<Refusal> affordable(OrderStory story, long amount, long held) {
    long left = Balance.left(story) + held;
    return Refusal.when(
        amount > Math.max(0, left),
        "This gives back %d, and %d is left of the order's amount."
            .formatted(amount, Math.max(0, left)));
  }

  /** For money that is to go back now. */
  static Optional<Refusal> payable(PartTransition next, long amount, long held) {
    return amount == 0
        ? Optional.empty()
        : undisputed(next.parts()).or(() -> affordable(next.story(), amount, held));
  }

  static Optional<Refusal> undisputed(Parts parts) {
    return Refusal.when(
        parts.payment().disputeOpen(),
        "The payment is disputed. Nothing is dispatched or refunded until the dispute is won, or is lost and settled.");
  }

  static Optional<Refusal> addressSettled(Parts parts) {
    return Refusal.when(
        parts.changes(Part.Kind.ADDRESS).anyMatch(Change::waiting),
        "The order's address is being changed. Send this again once that change has ended.");
  }

  static Optional<Refusal> oneWarehouse(PartTransition next, Goods goods, String advice) {
    return Refusal.when(
        next.ordered().warehousesOf(goods).size() > 1,
        "The goods lie in several warehouses. " + advice);
  }

  /** Nothing leaves as it no longer is. */
  static Optional<Refusal> current(Parts parts, long revision) {
    return Refusal.when(
        revision != parts.revision(),
        "This is for revision %d, and the order is at revision %d. Keep the parcel, read the order, and pack it as it is now."
            .formatted(revision, parts.revision()));
  }
}
