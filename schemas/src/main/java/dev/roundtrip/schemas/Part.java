package dev.roundtrip.schemas;

/**
 * Something that happens to an order after its checkout. See docs/parts.md.
 *
 * @param number the sequence of the order service's event that began it
 * @param id the caller's. A parcel whose label is bought again keeps its id under a new number
 */
public record Part(int number, String id, Kind kind) {
  /** The first format that knows parts. */
  public static final int FORMAT = 2;

  /** The most that callers can give one order. */
  public static final int MAX = 250;

  /** The parcel of the checkout's label, which began when the order was placed. */
  public static final Part FIRST_PARCEL = new Part(1, "1", Kind.PARCEL);

  /** What happens to the payment without Roundtrip: refunds made by hand, and disputes. */
  public static final Part PROVIDER = new Part(0, "provider", Kind.PROVIDER);

  /** What a part is. */
  public enum Kind {
    PARCEL,
    CANCELLATION,
    REFUND,
    RETURN,
    ADDRESS,
    PROVIDER
  }
}
