package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentTerms.Mode;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.stream.Stream;

/** What a person reads before saying yes: first the money, and then the rest. */
final class ActionWording {
  private ActionWording() {}

  static String of(Words words, Offer offer, long amount) {
    OrderView order = offer.order();
    String help = "order." + offer.action().key() + ".help";
    String money = words.money(amount, order.currency());
    String situation = situationOf(order, amount);
    return words.sentences(
        switch (offer.action()) {
          case REFUND, CANCEL_LINES, RECEIVE ->
              List.of(say(words, "order.givesBack", situation, money), words.say(help));
          case DISPATCH, DISPATCH_PARCEL ->
              List.of(say(words, "order.leaves", situation, money), words.say(help));
          case RETRY, SETTLE ->
              offer.stuck().stream().map(step -> about(words, help, order, step)).toList();
          case CANCEL ->
              Stream.concat(
                      Stream.of(say(words, help, situation, money)),
                      order.stuck().stream()
                          .filter(Amounts::isDispute)
                          .limit(1)
                          .map(dispute -> words.say("order.cancel.disputed")))
                  .toList();
          case PAID, CHECK, ADDRESS, RETURN, PACK, VOID, CANCEL_RETURN ->
              List.of(say(words, help, situation, money));
        });
  }

  private static String about(Words words, String help, OrderView order, OrderStep stuck) {
    if (!stuck.step().equals(Route.PAYMENT)) {
      return words.say(help + ".step", words.name("step", stuck.step()));
    }
    Why.Key why = Why.outstanding(stuck).key();
    return say(
        words, help, why.name(), words.money(Amounts.atStake(order, stuck), order.currency()));
  }

  /** The sentence for that situation, or else the usual one. */
  private static String say(Words words, String key, String situation, String money) {
    String particular = key + "." + situation;
    return words.say(words.has(particular) ? particular : key, money);
  }

  private static String situationOf(OrderView order, long amount) {
    if (order.reason() != null) {
      return "unwound";
    }
    if (amount == 0) {
      return "nothing";
    }
    if (order.money().authorised() > 0) {
      return "authorised";
    }
    if (!order.paidWithoutProvider()) {
      return order.awaiting() == null ? "usual" : "awaited";
    }
    if (order.money().charged() > 0) {
      return "recorded";
    }
    return order.mode() == Mode.ON_DELIVERY ? "due" : "transfer";
  }
}
