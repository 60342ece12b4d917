package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Texts;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step's work on one order's checkout, or on one of its parts.
 *
 * @param context the amount, and the references that this step and those before it have returned
 * @param attempt counts the tries at undoing, from 1; a person's retry raises it, and so does a
 *     look that finds a barred undo not made
 * @param known absent while an undo is of the whole payment. Once the order's money has been
 *     divided, the facts on which the amount in the context rests
 * @param undos the ids of the parts whose undos the step knows of, with an empty one for the
 *     checkout. Any other undo of ours has been forgotten. If it is absent, none has
 * @param seed the installation's, which takes the place of the time of placing in {@link #key}
 */
public record Work(
    String step,
    String orderId,
    Context context,
    int attempt,
    @Nullable Facts known,
    @Nullable Set<String> undos,
    @Nullable String seed) {
  public Work(String step, String orderId, Context context, int attempt, @Nullable Facts known) {
    this(step, orderId, context, attempt, known, null, null);
  }

  Work seeded(String with) {
    return new Work(step, orderId, context, attempt, known, undos, with);
  }

  /** The first attempt at the whole order. */
  Work whole() {
    return new Work(step, orderId, context.about(null), 1, null, null, seed);
  }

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
   * An idempotency key for this work: 32 hex digits, the same in every call, and also when the
   * order is sent again after a restore. Two shops or trial runs that share an account and an order
   * id do not collide. Each part has its own.
   */
  public String key() {
    return seed == null ? keyOfPlacing() : Texts.digest(name() + '/' + seed + '/' + orderId);
  }

  /**
   * The same, but another each time that the order is placed. It suits a provider with a {@link
   * Listing}.
   */
  public String keyOfPlacing() {
    return Texts.digest(name() + '/' + context.placedAt().toEpochMilli() + '/' + orderId);
  }

  /** After a restore a part's number may go to another part. Only a parcel's id is used twice. */
  private String name() {
    return part()
        .map(
            part ->
                (part.kind() == Part.Kind.PARCEL ? context.seriesOf(step) : step) + '#' + part.id())
        .orElse(step);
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
