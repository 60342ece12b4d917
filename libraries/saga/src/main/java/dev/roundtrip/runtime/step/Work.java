package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step's work on one order's checkout, or on one of its parts.
 *
 * @param context the amount, and the references that this step and those before it have returned
 * @param attempt counts the tries at undoing, from 1; a person's retry raises it, and so does a
 *     look that finds a barred undo not made
 * @param known absent while an undo is of the whole payment. Once the order's money has been
 *     divided, the facts on which the amount in the context rests
 */
public record Work(
    String step, String orderId, Context context, int attempt, @Nullable Facts known) {
  public Work(String step, String orderId, Context context, int attempt) {
    this(step, orderId, context, attempt, null);
  }

  /** The part that it is for, unless it is for the checkout. */
  public Optional<Part> part() {
    return Optional.ofNullable(context.part());
  }

  /** Whether it is for a return, whose label leads from the order's address to the warehouse. */
  public boolean isReturn() {
    return part().filter(part -> part.kind() == Part.Kind.RETURN).isPresent();
  }

  /**
   * An idempotency key for this work: 32 hex digits, the same in every call. It includes the time
   * of placing, so two shops or trial runs that share an account and an order id do not collide.
   * Each part has its own.
   */
  public String key() {
    return Texts.digest(
        context.seriesOf(step) + '/' + context.placedAt().toEpochMilli() + '/' + orderId);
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
    return requireNonNull(findReference(name).orElse(null), () -> orderId + " has no " + name);
  }

  /** The same, for one that may be missing. */
  public Optional<String> findReference(String name) {
    Map<String, String> all = context.references();
    return Optional.ofNullable(all.getOrDefault(step + '.' + name, all.get(name)));
  }
}
