package dev.roundtrip.runtime.step.rules;

import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The effects that a provider has for one order, and that no event tells of. Each is adopted when
 * the order or its part is sent again, and until then is a matter for a person.
 *
 * @param items oldest first
 */
public record Forgotten(List<Item> items) {
  public static final Forgotten NONE = new Forgotten(List.of());

  /**
   * One effect.
   *
   * @param refunds their amounts, by id
   * @param settledBy the person who has dealt with it
   */
  public record Item(
      Listing.Effect effect,
      Map<String, Long> refunds,
      Instant foundAt,
      boolean adopted,
      @Nullable String settledBy) {
    public long refunded() {
      return refunds.values().stream().mapToLong(Long::longValue).sum();
    }

    private boolean stands() {
      return effect.state() == Listing.State.STANDS
          && (refunds.isEmpty() || refunded() < effect.amount());
    }

    private boolean needsPerson() {
      return stands() && !adopted && settledBy == null;
    }

    private Item in(Listing.State state) {
      Listing.Effect changed =
          new Listing.Effect(
              effect.orderId(),
              effect.id(),
              effect.references(),
              state,
              effect.amount(),
              effect.currency(),
              effect.part(),
              effect.isReturn());
      return new Item(changed, refunds, foundAt, adopted, settledBy);
    }
  }

  public List<Item> forPerson() {
    return items.stream().filter(Item::needsPerson).toList();
  }

  /** The provider lists the newest first. */
  public Forgotten with(Listing.Effect effect, Instant now) {
    if (items.stream().anyMatch(item -> item.effect.id().equals(effect.id()))) {
      return changing(effect.id(), item -> item.in(effect.state()));
    }
    Item found = new Item(effect, Map.of(), now, false, null);
    return new Forgotten(Stream.concat(Stream.of(found), items.stream()).toList());
  }

  public Forgotten with(Listing.Change change) {
    return changing(
        change.effectId(),
        item -> {
          if (item.effect.currency() == null) {
            return item.in(Listing.State.UNDONE);
          }
          Map<String, Long> refunds = new TreeMap<>(item.refunds);
          refunds.put(change.id(), change.refunded());
          return new Item(item.effect, refunds, item.foundAt, item.adopted, item.settledBy);
        });
  }

  /** The provider has named the order, so a buyer may have paid what was open. */
  public Forgotten prompted() {
    return changing(
        item -> item.effect.state() == Listing.State.OPEN, item -> item.in(Listing.State.STANDS));
  }

  public Forgotten settledBy(String person) {
    return changing(
        Item::needsPerson,
        item -> new Item(item.effect, item.refunds, item.foundAt, false, person));
  }

  public Forgotten adopting(Listing.Effect effect) {
    return changing(
        effect.id(),
        item -> new Item(item.effect, item.refunds, item.foundAt, true, item.settledBy));
  }

  /** A backup's memos may be newer than its events, and then tell of an adoption that it lacks. */
  public Forgotten adoptedOnlyIf(Predicate<String> onRecord) {
    return changing(
        item -> item.adopted && !onRecord.test(item.effect.id()),
        item -> new Item(item.effect, item.refunds, item.foundAt, false, item.settledBy));
  }

  /** The effect that a run takes for its own, in place of preparing one. */
  public Optional<Listing.Effect> toAdopt(Run run) {
    Context context = run.progress().context();
    // A label does not show which of the order's addresses it was bought for.
    boolean asPlaced = run.label() == null || run.label().address() == null;
    return candidates(run)
        .filter(
            item ->
                item.effect.currency() == null
                    ? asPlaced
                    : (item.effect.amount() == context.amount()
                        && item.effect.currency().equals(context.currency())))
        // Of several payments, one that was paid, or else still can be. Of a parcel's labels, the
        // first.
        .min(
            Comparator.comparing((Item item) -> item.effect.currency() != null && !item.stands())
                .thenComparing(
                    item ->
                        item.effect.currency() != null
                            && item.effect.state() == Listing.State.UNDONE))
        .map(Item::effect);
  }

  /** The answer to a run that can adopt nothing, if it must not have an effect of its own. */
  public Optional<Outcome> refusalOf(Run run) {
    return candidates(run)
        .filter(item -> item.settledBy == null && item.effect.state() == Listing.State.STANDS)
        .findAny()
        .map(item -> new Outcome.Refused(Failure.REFUSED, Failure.DONE_BEFORE));
  }

  private Stream<Item> candidates(Run run) {
    Part part = run.progress().context().part();
    String name = part == null ? null : Listing.nameOf(part);
    boolean isReturn = part != null && part.kind() == Part.Kind.RETURN;
    return items.stream()
        .filter(item -> !item.adopted && item.effect.isReturn() == isReturn)
        .filter(
            item ->
                Objects.equals(item.effect.part(), name)
                    || (part != null && part.id().equals(item.effect.part())));
  }

  private Forgotten changing(String effectId, UnaryOperator<Item> change) {
    return changing(item -> item.effect.id().equals(effectId), change);
  }

  private Forgotten changing(Predicate<Item> which, UnaryOperator<Item> change) {
    return new Forgotten(
        items.stream().map(item -> which.test(item) ? change.apply(item) : item).toList());
  }
}
