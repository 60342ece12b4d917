package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.step.rules.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The time up to which a partition's state accounts for all that it has done at its provider. It is
 * stored with that state, so a restore takes it back too.
 */
final class ListingCursor {
  /** The cursors from which a listing has yet to end. Events go on meanwhile, and prove nothing. */
  private static final StoredType<Boolean> UNLISTED_MEMOS =
      StoredType.of("unlisted", Boolean.class);

  private static final String KNOWN_UNTIL = "known-until";
  private static final Duration WHILE_BUSY = Duration.ofSeconds(1);
  private static final Duration WHILE_IDLE = Duration.ofMinutes(5);

  /** A backup may have cut one partition this much sooner than another. */
  private static final Duration RAGGED_CUT = Duration.ofMinutes(10);

  /** How far back to list for a record that has no event at all. */
  private static final Duration WITHOUT_EVENTS = Duration.ofDays(30);

  private static final int ORDERS_A_TICK = 2000;

  private final StateTable<String> cursors;
  private final Memos<Boolean> unlisted;
  private final RunStore store;
  private @Nullable Instant knownUntil;
  private @Nullable String searchedTo;
  private Instant newestMove = Instant.EPOCH;

  ListingCursor(PartitionContext partition, StateTable<String> cursors, RunStore store) {
    this.cursors = cursors;
    this.unlisted = partition.memos(UNLISTED_MEMOS);
    this.store = store;
    this.knownUntil = cursors.get(KNOWN_UNTIL).map(Instant::parse).orElse(null);
  }

  /** {@code lastEvent} is the time of the step's newest, on any partition. */
  static void derive(
      DerivedPartition partition, StateTable<String> cursors, Optional<Instant> lastEvent) {
    Instant safe =
        partition
            .memos(UNLISTED_MEMOS)
            .entries()
            .map(memo -> Instant.parse(memo.getKey()))
            .reduce(
                lastEvent
                    .map(time -> time.minus(RAGGED_CUT))
                    .orElse(partition.now().minus(WITHOUT_EVENTS)),
                BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
    cursors.put(KNOWN_UNTIL, safe.toString());
  }

  /** Whether the partition has never run, and so can have forgotten nothing. */
  boolean isNew() {
    return knownUntil == null && store.checkoutsAfter(null, 1).isEmpty();
  }

  /**
   * Begins a listing, and says from when. Format 1 kept no such time, so there the last move of any
   * order stands in, and the search for that may need several calls.
   */
  Optional<Instant> begin(Instant startedAt) {
    if (knownUntil == null) {
      List<Progress> some = store.checkoutsAfter(searchedTo, ORDERS_A_TICK);
      for (Progress each : some) {
        searchedTo = each.orderId();
        if (each.since().isAfter(newestMove) && each.since().isBefore(startedAt)) {
          newestMove = each.since();
        }
      }
      if (some.size() == ORDERS_A_TICK) {
        return Optional.empty();
      }
      set(newestMove.equals(Instant.EPOCH) ? startedAt : newestMove);
    }
    Instant from = requireNonNull(knownUntil);
    unlisted.put(from.toString(), true);
    return Optional.of(from.isAfter(startedAt) ? startedAt : from);
  }

  void end(Instant now) {
    unlisted.delete(requireNonNull(knownUntil).toString());
    set(now);
  }

  /** {@code busy} if the transaction is written to anyway. */
  void advance(Instant now, boolean busy) {
    if (knownUntil == null || FeedReader.passed(busy ? WHILE_BUSY : WHILE_IDLE, knownUntil, now)) {
      set(now);
    }
  }

  boolean olderThan(Duration age, Instant now) {
    return knownUntil != null && knownUntil.plus(age).isBefore(now);
  }

  private void set(Instant time) {
    knownUntil = time;
    cursors.put(KNOWN_UNTIL, time.toString());
  }
}
