package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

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

  /** Why it failed and what is still open, in a few words. Empty if there is nothing to say. */
  public static String summary(OrderView order) {
    List<String> parts = new ArrayList<>();
    if (order.failedStep() != null) {
      parts.add(say(order.why()));
    }
    parts.addAll(openMatters(order));
    return String.join("; ", parts);
  }

  /** What each step has yet to finish. */
  static List<String> openMatters(OrderView order) {
    List<String> matters =
        order.steps().stream()
            .filter(
                step ->
                    !step.step().equals(Route.ORDER)
                        && Standings.UNSETTLED.contains(step.standing()))
            .map(
                step ->
                    step.step()
                        + ": "
                        + Standings.describe(step.standing())
                        + Words.aside(step.trouble()))
            .toList();
    return matters.isEmpty() && order.waitingOn() != null
        ? List.of("waiting on " + order.waitingOn())
        : matters;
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
    return !order.outstanding().isEmpty() || !order.status().ended() ? Colour.YELLOW : Colour.PLAIN;
  }
}
