package dev.roundtrip.system.proof;

import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Every way in which an order can be paid. */
enum WayToPay {
  CHARGE(Mode.CHARGE, Capture.CHECKOUT),
  CHARGE_AT_DISPATCH(Mode.CHARGE, Capture.DISPATCH),
  BUYER(Mode.BUYER, Capture.CHECKOUT),
  BUYER_AT_DISPATCH(Mode.BUYER, Capture.DISPATCH),
  TRANSFER(Mode.TRANSFER, Capture.CHECKOUT),
  ON_DELIVERY(Mode.ON_DELIVERY, Capture.CHECKOUT),
  PAID(Mode.PAID, Capture.CHECKOUT);

  static final Duration WITHIN = Duration.ofMinutes(30);
  static final String REFERENCE = "bank-1";

  private final Mode mode;
  private final Capture capture;

  WayToPay(Mode mode, Capture capture) {
    this.mode = mode;
    this.capture = capture;
  }

  boolean manual() {
    return mode.manual();
  }

  boolean byBuyer() {
    return mode == Mode.BUYER;
  }

  boolean capturesLater() {
    return capture == Capture.DISPATCH;
  }

  Order order(String id, List<Line> lines, long amount) {
    return order(id, lines, amount, Order.Labelling.CHECKOUT);
  }

  Order order(String id, List<Line> lines, long amount, Order.Labelling labelling) {
    return new Order(
        id,
        lines,
        amount,
        "JPY",
        "main",
        mode == Mode.CHARGE ? "pm" : null,
        null,
        null,
        null,
        new Order.Payment(
            false,
            mode,
            capturesLater() ? capture : null,
            mode.waits() ? WITHIN.toMillis() : null,
            mode == Mode.PAID ? REFERENCE : null),
        Map.of(),
        labelling == Order.Labelling.CHECKOUT
            ? null
            : new Order.Shipping(labelling, null, Map.of()));
  }
}
