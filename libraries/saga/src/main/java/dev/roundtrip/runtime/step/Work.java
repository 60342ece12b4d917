package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Context;
import java.util.HashMap;
import java.util.Map;

/**
 * One step's work on one order.
 *
 * @param context the amount, and the references that this step and those before it have returned
 * @param attempt counts the tries at undoing, from 1; only a person's retry raises it
 */
public record Work(String step, String orderId, Context context, int attempt) {
  /**
   * An idempotency key for this work: 32 hex digits, the same in every call. It includes the time
   * of placing, so two shops or trial runs that share an account and an order id do not collide.
   */
  public String key() {
    return Texts.digest(step + '/' + context.placedAt().toEpochMilli() + '/' + orderId);
  }

  /** The references of a capture. They say so if it is for less than this work expects. */
  public Map<String, String> captured(long minorUnits, Map<String, String> references) {
    if (minorUnits >= context.amount()) {
      return references;
    }
    Map<String, String> all = new HashMap<>(references);
    all.put(Context.CAPTURED_IN_PART, Long.toString(minorUnits));
    return Map.copyOf(all);
  }

  /** A reference that an earlier call of this step returned, or else one by its full name. */
  public String reference(String name) {
    Map<String, String> all = context.references();
    return requireNonNull(
        all.getOrDefault(step + '.' + name, all.get(name)), () -> orderId + " has no " + name);
  }
}
