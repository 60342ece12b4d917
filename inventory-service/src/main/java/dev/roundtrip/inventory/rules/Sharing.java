package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.inventory.rules.Shares.Goal;
import dev.roundtrip.inventory.rules.Shares.Round;
import dev.roundtrip.schemas.Event;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the record shows of an order in several warehouses. Their messages to each other are not on
 * it, so a round that was under way is known only by what the shares have done.
 *
 * @param gathering the hold that its own warehouse begins with
 * @param warehouses those of the shares that have spoken, by their numbers
 * @param release the round that must follow, once a share has closed
 */
public record Sharing(
    @Nullable Hold gathering, Map<Integer, String> warehouses, @Nullable Round release) {
  public static final Sharing UNKNOWN = new Sharing(null, Map.of(), null);

  /** Whether {@link #after} learns anything from the event. */
  public static boolean concerns(Event event) {
    return event.context().share() != null || ShareRules.gathering(event).isPresent();
  }

  /** Takes in the order's placement, or an event of one of its shares. */
  public Sharing after(Event event) {
    Integer share = event.context().share();
    if (share == null) {
      return new Sharing(ShareRules.gathering(event).orElseThrow(), warehouses, release);
    }
    Map<Integer, String> more = new TreeMap<>(warehouses);
    more.put(share, event.context().warehouse());
    boolean refused = event.is(ReservationFailed.class);
    if (release != null || event.part() != null || !(refused || event.is(Released.class))) {
      return new Sharing(gathering, more, release);
    }
    String causeId = refused ? event.id() : requireNonNull(event.causeId());
    return new Sharing(gathering, more, new Round(Goal.RELEASE, List.of(), causeId, event.cause()));
  }

  /** The order's own warehouse speaks only once every share that it has asked has. */
  public @Nullable Shares shares() {
    return warehouses.isEmpty()
        ? null
        : new Shares(List.copyOf(new TreeMap<>(warehouses).values()), null);
  }

  /**
   * The hold of the order's own warehouse at the end of the record, if it is not the one that its
   * events left. With a round, its requests have to be {@link ShareRules#askAgain sent again}.
   */
  public Optional<Hold> resumed(@Nullable Hold own) {
    Hold hold = own == null ? gathering : own;
    if (hold == null || warehouses.isEmpty() || !hold.open()) {
      return Optional.empty();
    }
    if (release == null) {
      // Reading the placement again takes it on from here.
      return own == null ? Optional.of(hold) : Optional.empty();
    }
    Shares shares = requireNonNull(hold.shares());
    return Optional.of(hold.with(shares.asking(Goal.RELEASE, release.causeId(), release.cause())));
  }
}
