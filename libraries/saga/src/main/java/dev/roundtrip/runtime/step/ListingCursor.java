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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The time up to which a partition's state accounts for all that it has done at its provider. It is
 * stored with that state, so a restore takes it back too.
 */
final class ListingCursor {
  /**
   * The cursors from which a listing has yet to end. Events go on meanwhile, and prove nothing. A
   * key is a time and a partition's number, so that each memo has one partition to delete it.
   */
  static final StoredType<Boolean> UNLISTED_MEMOS = StoredType.of("unlisted", Boolean.class);

  private static final String KNOWN_UNTIL = "known-until";

  /** The keys of the memos that this partition has to delete, with spaces between them. */
  private static final String OWN_MEMOS = "own-memos";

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
  private final int number;
  private final List<String> ownMemos = new ArrayList<>();
  private Instant memosKeptUntil = Instant.MAX;
  private @Nullable Instant knownUntil;
  private @Nullable String searchedTo;
  private Instant newestMove = Instant.EPOCH;

  ListingCursor(PartitionContext partition, StateTable<String> cursors, RunStore store) {
    this.cursors = cursors;
    this.unlisted = partition.memos(UNLISTED_MEMOS);
    this.store = store;
    this.number = partition.number();
    cursors.get(OWN_MEMOS).ifPresent(keys -> ownMemos.addAll(List.of(keys.split(" ", -1))));
    this.knownUntil = cursors.get(KNOWN_UNTIL).map(Instant::parse).orElse(null);
  }

  /** {@code lastEvent} is the time of the step's newest, on any partition. */
  static void derive(
      DerivedPartition partition,
      StateTable<String> cursors,
      Optional<Instant> lastEvent,
      int partitions) {
    List<String> memos = partition.memos(UNLISTED_MEMOS).entries().map(Map.Entry::getKey).toList();
    Instant safe =
        memos.stream()
            .map(ListingCursor::timeOf)
            .reduce(
                lastEvent
                    .map(time -> time.minus(RAGGED_CUT))
                    .orElse(partition.now().minus(WITHOUT_EVENTS)),
                BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
    cursors.put(KNOWN_UNTIL, safe.toString());
    List<String> own =
        memos.stream().filter(key -> writerOf(key) % partitions == partition.number()).toList();
    if (!own.isEmpty()) {
      cursors.put(OWN_MEMOS, String.join(" ", own));
    }
  }

  private static Instant timeOf(String memo) {
    return Instant.parse(memo.substring(0, memo.indexOf('/')));
  }

  private static int writerOf(String memo) {
    return Integer.parseInt(memo.substring(memo.indexOf('/') + 1));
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
    memosKeptUntil = Instant.MAX;
    if (ownMemos.stream().map(ListingCursor::timeOf).allMatch(from::isBefore)) {
      String key = from + "/" + number;
      unlisted.put(key, true);
      ownMemos.add(key);
      cursors.put(OWN_MEMOS, String.join(" ", ownMemos));
    }
    return Optional.of(from.isAfter(startedAt) ? startedAt : from);
  }

  /** The memos stay a while, or a backup could hold their deletion without what was learnt. */
  void end(Instant now) {
    memosKeptUntil = now.plus(RAGGED_CUT);
    set(now);
  }

  /** {@code busy} if the transaction is written to anyway. */
  void advance(Instant now, boolean busy) {
    if (now.isAfter(memosKeptUntil)) {
      memosKeptUntil = Instant.MAX;
      ownMemos.forEach(unlisted::delete);
      ownMemos.clear();
      cursors.delete(OWN_MEMOS);
    }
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
