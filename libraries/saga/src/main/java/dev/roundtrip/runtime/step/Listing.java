package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A provider's own books: the effects that were prepared since some time, and what has been done to
 * any effect since then. A step's state may be older than these books, as after a restore, so a
 * step reads them before it has another effect. All their text is ids and short codes.
 */
@FunctionalInterface
public interface Listing {
  /** For a step that never has an effect. */
  Listing EMPTY = (from, position) -> completedFuture(new Page(List.of(), List.of(), null));

  /** How far an effect has come. */
  enum State {
    /** Somebody else can still have it. */
    OPEN,
    /** It has happened, or is secured or under way. */
    STANDS,
    /** A label that is void, or a payment that was declined or cancelled. */
    UNDONE
  }

  /**
   * A payment or a label.
   *
   * @param references what the step's calls would have returned for it, with its id among them
   * @param amount in minor units, of a payment
   * @param part of a label, the {@link #nameOf name} of its parcel or return, or that part's id
   */
  record Effect(
      String orderId,
      String id,
      Map<String, String> references,
      State state,
      long amount,
      @Nullable String currency,
      @Nullable String part,
      boolean isReturn) {
    public static Effect payment(
        String orderId, String id, State state, long amount, String currency) {
      return new Effect(
          orderId, id, Map.of(Context.PAYMENT_ID, id), state, amount, currency, null, false);
    }
  }

  /**
   * A refund, a void or a dispute.
   *
   * @param refunded the minor units that it gives back
   */
  record Change(String orderId, String effectId, String id, long refunded) {}

  /**
   * Each effect comes no later than its changes, and the newest effect first.
   *
   * @param next where to go on, or null after the last page
   */
  record Page(List<Effect> effects, List<Change> changes, @Nullable String next) {}

  /**
   * One page. It may begin earlier than asked, and must where the provider's clock can be behind.
   *
   * @param position empty for the first page
   */
  CompletionStage<Page> since(Instant from, String position);

  /** Orders that were placed before this are with a provider that is not listed. */
  default Instant coversFrom() {
    return Instant.EPOCH;
  }

  /** A part's id, or a stand-in if not every carrier has the room and the letters to print that. */
  static String nameOf(Part part) {
    return part.id().matches("[\\w.-]{1,30}")
        ? part.id()
        : Texts.digest(part.id()).substring(0, 12);
  }
}
