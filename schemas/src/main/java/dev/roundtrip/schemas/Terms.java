package dev.roundtrip.schemas;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an order is paid. An order that is charged at checkout has none.
 *
 * @param withinMs how long the buyer has, if the order says
 * @param payBy when the wait for the buyer ends, once the stock is held
 * @param lapsesAt when the authorisation lapses, once there is one
 */
public record Terms(
    Mode mode,
    Capture capture,
    @Nullable Long withinMs,
    @Nullable Instant payBy,
    @Nullable Instant lapsesAt) {
  /** The first format that knows terms. */
  public static final int FORMAT = 2;

  public static final Duration MAX_WITHIN = Duration.ofDays(30);

  /** Who moves the money. */
  public enum Mode {
    /** Roundtrip charges the order's payment method. */
    CHARGE,
    /** The buyer pays at the provider, in a browser. */
    BUYER,
    /** The buyer sends the money, and the shop records it. */
    TRANSFER,
    /** The order goes on, and the shop records the money later. */
    ON_DELIVERY,
    /** The shop had the money before it placed the order. */
    PAID;

    /** Whether the order waits for its buyer. */
    public boolean waits() {
      return this == BUYER || this == TRANSFER;
    }

    /** Whether people move the money, so that no provider is called. */
    public boolean manual() {
      return this != CHARGE && this != BUYER;
    }
  }

  /** When a provider takes the money. Until then it is only authorised. */
  public enum Capture {
    CHECKOUT,
    DISPATCH
  }

  public static Terms of(Mode mode, Capture capture) {
    return new Terms(mode, capture, null, null, null);
  }

  public Terms payableBy(Instant time) {
    return new Terms(mode, capture, withinMs, time, lapsesAt);
  }

  public Terms lapsingAt(Instant time) {
    return new Terms(mode, capture, withinMs, payBy, time);
  }
}
