package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts why an order stands where it does into the reader's language. */
public final class Explanation {
  private static final String OVERDUE = "overdue";
  private static final Set<Why.Key> SAYS_ITS_CODE =
      Set.of(
          Why.Key.OUT_OF_STOCK,
          Why.Key.UNKNOWN_SKU,
          Why.Key.UNDO_BY_HAND,
          Why.Key.CAPTURE_OVERDUE,
          Why.Key.DISPUTED,
          Why.Key.DISPUTE_LOST,
          Why.Key.REFUNDED_BY_HAND,
          Why.Key.EXCEEDS_BALANCE,
          Why.Key.SURPLUS,
          Why.Key.SHORT_ON_SHELF);

  private Explanation() {}

  public static String inFull(Words words, OrderView order) {
    List<String> sentences =
        new ArrayList<>(
            List.of(packing(order) ? words.say("why.unpacked") : withCode(words, order.why())));
    if (order.cancelRefused()) {
      sentences.add(0, words.say("why.cancelRefused"));
    }
    if (order.reason() != null) {
      order.steps().stream()
          .filter(step -> order.outstanding().contains(step.step()))
          .forEach(step -> sentences.add(outstanding(words, step)));
      if (order.status() == OrderStatus.COMPENSATING) {
        sentences.add(words.say("why.unwinding"));
      } else if (order.outstanding().isEmpty() && !order.needsAttention()) {
        sentences.add(words.say("why.clean"));
      }
    }
    if (order.reason() == null && order.money().authorised() > 0) {
      sentences.add(words.say("why.authorised"));
    } else if (order.reason() == null && order.money().due() > 0) {
      sentences.add(words.say("why.due"));
    }
    return words.sentences(sentences.stream().distinct().toList());
  }

  /** The first cause, or what the order waits for. */
  public static String inShort(Words words, OrderView order) {
    if (order.cancelRefused() && !order.needsAttention()) {
      return words.say("why.cancelRefused");
    }
    return packing(order) ? words.say("why.unpacked") : say(words, order.why());
  }

  private static boolean packing(OrderView order) {
    return order.why().key() == Why.Key.COMPLETED && !order.unpacked().isEmpty();
  }

  /** A part as people call it, such as {@code Refund r1}. */
  public static String part(Words words, OrderView order, String id) {
    if (id.equals(Part.PROVIDER.id())) {
      return words.say("part.provider");
    }
    return words.say(
        "part." + Amounts.change(order, id).map(change -> change.kind().name()).orElse("PARCEL"),
        id);
  }

  /** What it is that is stuck: a part, or else a step of the checkout. */
  public static String subject(Words words, OrderView order, OrderStep stuck) {
    return stuck.part() == null
        ? words.name("step", stuck.step())
        : part(words, order, stuck.part());
  }

  /** What one step still has to do. */
  public static String outstanding(Words words, OrderStep step) {
    return withCode(words, Why.outstanding(step));
  }

  private static String say(Words words, Why why) {
    String key = "why." + why.key();
    return switch (why.key()) {
      case OUT_OF_STOCK, UNKNOWN_SKU -> words.say(key, why.code());
      case NOT_PAID,
          AWAITING_BUYER,
          UNDO_BY_HAND,
          CAPTURE_OVERDUE,
          DISPUTED,
          DISPUTE_LOST,
          REFUNDED_BY_HAND,
          EXCEEDS_BALANCE,
          SURPLUS,
          SHORT_ON_SHELF,
          HOLD_EXPIRED,
          CANCELLED,
          DECLINED,
          COMPLETED,
          DISPATCHED ->
          words.say(key);
      case TIMED_OUT, REFUSED -> words.say(key, words.about(why.step(), "provider"));
      case WAITING -> words.about(why.step(), "why.waiting");
      case IN_DOUBT -> words.about(why.step(), "why.doubt");
      case UNDOING -> words.about(why.step(), "why.undoing");
      case STUCK ->
          words.about(why.step(), OVERDUE.equals(why.code()) ? "why.overdue" : "why.stuck");
      case SETTLED -> words.about(why.step(), "why.settled");
    };
  }

  /** A reason of a shop's own counts as a code. Some sentences say their code already. */
  private static String withCode(Words words, Why why) {
    String code = why.code() != null ? why.code() : why.ownReason();
    return code == null || SAYS_ITS_CODE.contains(why.key())
        ? say(words, why)
        : words.sentences(List.of(say(words, why), words.say("why.code", words.code(code))));
  }
}
