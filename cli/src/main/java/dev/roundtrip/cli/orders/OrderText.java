package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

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
    if (order.money().authorised() > 0) {
      parts.add("authorised, not yet charged");
    }
    if (order.money().due() > 0) {
      parts.add("due on delivery");
    }
    if (order.status().succeeded() && order.money().refunded() > 0) {
      parts.add(Words.money(order.money().refunded(), order.currency()) + " refunded");
    }
    return String.join("; ", parts);
  }

  /** What each step has yet to finish. */
  static List<String> openMatters(OrderView order) {
    if (order.payBy() != null) {
      return List.of(
          "waiting for the buyer to pay, until " + ListOrdersCommand.clock(order.payBy()));
    }
    List<String> matters =
        Stream.concat(order.steps().stream(), order.stuck().stream())
            .distinct()
            .filter(
                step ->
                    !step.step().equals(Route.ORDER)
                        && Standings.UNSETTLED.contains(step.standing()))
            .map(step -> subject(step) + ": " + describe(step))
            .toList();
    return matters.isEmpty() && order.waitingOn() != null
        ? List.of("waiting on " + order.waitingOn())
        : matters;
  }

  /** The step, and the parcel or change that it is working on. */
  public static String subject(OrderStep step) {
    return step.step()
        + (step.part() == null || step.part().equals(Part.PROVIDER.id())
            ? ""
            : " for " + step.part());
  }

  private static String describe(OrderStep step) {
    return trouble(step).orElse(Standings.describe(step.standing()) + Words.aside(step.trouble()));
  }

  /** Empty if the trouble is a provider's own code. */
  public static Optional<String> trouble(OrderStep step) {
    return Optional.ofNullable(
        switch (Why.outstanding(step).key()) {
          case UNDO_BY_HAND -> "to be refunded by hand";
          case CAPTURE_OVERDUE -> "the capture is overdue, still asking";
          case DISPUTED -> "the buyer disputes the payment";
          case DISPUTE_LOST -> "the dispute was lost";
          case REFUNDED_BY_HAND -> "perhaps refunded by hand already";
          case EXCEEDS_BALANCE -> "less is left than this refund is for";
          case SURPLUS -> "money came back, and is owed to the buyer";
          case SHORT_ON_SHELF -> "short on the shelf";
          case SETTLED -> "settled, and waiting for the provider's answer";
          default -> null;
        });
  }

  /** What a person can do about a step that needs attention. */
  static String advice(OrderStep step) {
    String part = step.part() == null ? "" : " --part " + step.part();
    String retry = "orders retry" + part;
    String settle = "orders settle" + part;
    return switch (Why.outstanding(step).key()) {
      case CAPTURE_OVERDUE ->
          "Capture or cancel the payment at the provider. Roundtrip then finds it.";
      case UNDO_BY_HAND ->
          "No provider can refund this money. Pay it back yourself, then run %s.".formatted(settle);
      case DISPUTED ->
          "Answer the dispute at the provider. Nothing is dispatched or refunded until it ends.";
      case DISPUTE_LOST ->
          "The disputed money is gone. Run %s to let the order go on.".formatted(settle);
      case REFUNDED_BY_HAND ->
          "If the refund made by hand was this money, run %s. To pay this as well, run %s."
              .formatted(settle, retry);
      case EXCEEDS_BALANCE ->
          "Nothing was paid. Pay back what is left yourself, then run %s.".formatted(settle);
      case SURPLUS -> "Pay the buyer what came back, then run %s.".formatted(settle);
      case SHORT_ON_SHELF -> "Count the shelf again with stock set, or run orders cancel-lines.";
      case SETTLED -> "It is settled, so pay nothing more. It closes once the provider answers.";
      default ->
          "Fix the cause and run %s, or fix it at the provider and run %s."
              .formatted(retry, settle);
    };
  }

  static String lowerCase(String constant) {
    return constant.toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A provider's silence must never read like its refusal. */
  private static String say(Why why) {
    String words =
        lowerCase(requireNonNullElse(why.ownReason(), why.key().name())).replace("sku", "SKU");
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
