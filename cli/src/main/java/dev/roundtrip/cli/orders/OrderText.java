package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An order in the command line's words. */
public final class OrderText {
  private OrderText() {}

  public static String money(OrderView order) {
    return Words.money(order.amount(), order.currency());
  }

  /** Of an order that was charged. Under payment terms, somebody may have captured only a part. */
  static String charge(OrderView order) {
    return order.payment() == null
        ? money(order)
        : Words.money(order.money().charged(), order.currency());
  }

  /** Why it failed and what is still open, in a few words. Empty if there is nothing to say. */
  public static String summary(OrderView order) {
    List<String> parts = new ArrayList<>();
    if (order.failedStep() != null) {
      parts.add(say(order.why()));
    }
    parts.addAll(openMatters(order));
    if (order.money().authorised() > 0) {
      parts.add("authorised, not yet charged");
    }
    if (order.money().due() > 0) {
      parts.add("due on delivery");
    }
    return String.join("; ", parts);
  }

  /** What each step has yet to finish. */
  static List<String> openMatters(OrderView order) {
    if (order.payBy() != null) {
      return List.of("waiting for the buyer to pay, until " + ListCommand.clock(order.payBy()));
    }
    List<String> matters =
        order.steps().stream()
            .filter(
                step ->
                    !step.step().equals(Route.ORDER)
                        && Standings.UNSETTLED.contains(step.standing()))
            .map(step -> step.step() + ": " + describe(step))
            .toList();
    return matters.isEmpty() && order.waitingOn() != null
        ? List.of("waiting on " + order.waitingOn())
        : matters;
  }

  private static String describe(OrderStep step) {
    return switch (Why.outstanding(step).key()) {
      case UNDO_BY_HAND -> "to be refunded by hand";
      case CAPTURE_OVERDUE -> "the capture is overdue, still asking";
      default -> Standings.describe(step.standing()) + Words.aside(step.trouble());
    };
  }

  /** What a person can do about an order that needs attention. */
  static String advice(OrderView order) {
    if (!order.retryable().isEmpty()) {
      return "Fix the cause and run orders retry, or fix it at the provider and run orders settle.";
    }
    return order.settleable().isEmpty()
        ? "Capture or cancel the payment at the provider. Roundtrip then finds it."
        : "No provider took this money. Pay it back yourself, then run orders settle.";
  }

  /** A provider's silence must never read like its refusal. */
  private static String say(Why why) {
    String words =
        requireNonNullElse(why.ownReason(), why.key().name())
            .toLowerCase(Locale.ROOT)
            .replace('_', ' ')
            .replace("sku", "SKU");
    return why.step()
        + ": "
        + (why.key() == Why.Key.TIMED_OUT ? "no answer in time" : words + Words.aside(why.code()));
  }

  static Colour colour(OrderView order) {
    if (order.needsAttention()) {
      return Colour.RED;
    }
    boolean underWay = !order.status().ended() && order.awaiting() == null;
    return !order.outstanding().isEmpty() || underWay ? Colour.YELLOW : Colour.PLAIN;
  }
}
