package dev.roundtrip.console.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Why an order stands where it does, in plain sentences. */
public final class Explanation {
  private static final Set<String> OUR_REASONS =
      Set.of(
          Failure.DECLINED,
          Failure.REFUSED,
          Failure.TIMED_OUT,
          Failure.HOLD_EXPIRED,
          Failure.CANCELLED);

  private Explanation() {}

  public static String inFull(Words words, Orders.View order) {
    List<String> sentences =
        new ArrayList<>(List.of(withCode(words, inShort(words, order), providersCode(order))));
    if (order.reason() != null) {
      order.steps().stream()
          .filter(step -> order.outstanding().contains(step.step()))
          .forEach(step -> sentences.add(outstanding(words, step)));
      if (order.is("COMPENSATING")) {
        sentences.add(words.say("why.unwinding"));
      } else if (order.outstanding().isEmpty()) {
        sentences.add(words.say("why.clean"));
      }
    }
    return words.sentences(sentences.stream().distinct().toList());
  }

  /** The first cause, or what the order waits for. */
  public static String inShort(Words words, Orders.View order) {
    String reason = order.reason();
    if (reason == null) {
      String step = order.waitingOn();
      return step != null ? words.about(step, "why.waiting") : words.name("why", order.status());
    }
    String step = requireNonNullElse(order.failedStep(), Route.ORDER);
    String code = order.code();
    return switch (reason) {
      case Failure.OUT_OF_STOCK, Failure.UNKNOWN_SKU, Failure.HOLD_EXPIRED, Failure.CANCELLED ->
          words.say("why." + reason, code);
      case Failure.TIMED_OUT -> words.say("why.TIMED_OUT", words.about(step, "provider"));
      case Failure.DECLINED -> words.say("why.DECLINED");
      default -> words.say("why.REFUSED", words.about(step, "provider"));
    };
  }

  /** A reason of a shop's own counts as a code. Inventory's code is a SKU, and is said already. */
  private static @Nullable String providersCode(Orders.View order) {
    String reason = order.reason();
    if (reason == null || Route.INVENTORY.equals(order.failedStep())) {
      return null;
    }
    return order.code() != null || OUR_REASONS.contains(reason) ? order.code() : reason;
  }

  /** What one step still has to do. */
  public static String outstanding(Words words, Orders.StepState step) {
    return switch (step.standing()) {
      case STUCK -> {
        String why =
            step.standing().ofEffect(step.trouble()) == Standing.IN_DOUBT
                ? "why.doubt"
                : "why.stuck";
        yield withCode(words, words.about(step.step(), why), step.trouble());
      }
      case IN_DOUBT -> words.about(step.step(), "why.doubt");
      case WORKING, DONE, UNDOING, CLOSED -> words.about(step.step(), "why.undoing");
    };
  }

  private static String withCode(Words words, String sentence, @Nullable String code) {
    return code == null
        ? sentence
        : words.sentences(List.of(sentence, words.say("why.code", words.code(code))));
  }
}
