package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.ChangeKind;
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
    String situation = order.reason() == null ? situationOf(order, amount) : "unwound";
    return words.sentences(
        switch (offer.action()) {
          case REFUND, CANCEL_LINES, RECEIVE ->
              List.of(say(words, "order.givesBack", situation, money), words.say(help));
          case DISPATCH, DISPATCH_PARCEL ->
              List.of(say(words, "order.leaves", situation, money), words.say(help));
          case RETRY, SETTLE ->
              offer.stuck().stream()
                  .flatMap(step -> about(words, help, order, step))
                  .distinct()
                  .toList();
          case CANCEL ->
              Stream.of(
                      Stream.of(say(words, help, situation, money)),
                      order.parcels().stream()
                          .filter(Whereabouts::isHere)
                          .limit(1)
                          .map(parcel -> words.say("order.cancel.mayHaveLeft")),
                      dispute(words, order))
                  .flatMap(sentences -> sentences)
                  .toList();
          case PAID, CHECK, ADDRESS, RETURN, PACK, VOID, CANCEL_RETURN ->
              List.of(say(words, help, situation, money));
        });
  }

  private static Stream<String> about(Words words, String help, OrderView order, OrderStep stuck) {
    long amount = Amounts.behind(order, List.of(stuck));
    String money = words.money(amount, order.currency());
    if (stuck.step().equals(Route.PAYMENT)) {
      Why why = Why.outstanding(stuck);
      return Stream.of(
          say(
              words,
              help,
              why.key() == Why.Key.STUCK ? String.valueOf(why.code()) : why.key().name(),
              money));
    }
    String step = words.about(stuck.step(), help + ".step");
    boolean cancels =
        Amounts.holdsUpOrder(order, stuck)
            || Amounts.heldUpBy(order, stuck).stream()
                .anyMatch(change -> change.kind() == ChangeKind.CANCELLATION);
    return cancels
        ? Stream.concat(
            Stream.of(
                step,
                words.say("order.frees.stock"),
                say(words, "order.frees", situationOf(order, amount), money)),
            dispute(words, order))
        : Stream.of(step, words.say("order.frees.none"));
  }

  private static Stream<String> dispute(Words words, OrderView order) {
    return order.stuck().stream()
        .filter(Amounts::isDispute)
        .limit(1)
        .map(dispute -> words.say("order.cancel.disputed"));
  }

  /** The sentence for that situation, or else the usual one. */
  private static String say(Words words, String key, String situation, String money) {
    String particular = key + "." + situation;
    return words.say(words.has(particular) ? particular : key, money);
  }

  private static String situationOf(OrderView order, long amount) {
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
