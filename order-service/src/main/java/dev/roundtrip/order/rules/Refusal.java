package dev.roundtrip.order.rules;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a command is not carried out.
 *
 * @param field the request's field that is wrong, or that names the wrong thing
 */
public record Refusal(Kind kind, String why, @Nullable String field) {
  /**
   * Whether the request is wrong, names nothing, is beyond its caller, or does not fit the order as
   * it stands.
   */
  public enum Kind {
    INVALID,
    UNKNOWN,
    FORBIDDEN,
    CONFLICT
  }

  static Refusal invalid(String field, String whatIsWrong) {
    return new Refusal(Kind.INVALID, whatIsWrong, field);
  }

  static Refusal unknown(String field, String what) {
    return new Refusal(Kind.UNKNOWN, "The order has no such " + what + ".", field);
  }

  static Refusal conflict(String why) {
    return new Refusal(Kind.CONFLICT, why + " Nothing was changed.", null);
  }

  static Optional<Refusal> when(boolean refused, String why) {
    return refused ? Optional.of(conflict(why)) : Optional.empty();
  }
}
