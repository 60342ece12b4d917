package dev.roundtrip.runtime.kafka;

import dev.roundtrip.schemas.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When a partition began to run again after a silence. It cannot tell an outage from a restore,
 * after which an order that it has as open may have been paid and shipped. So that such an order
 * can learn this, its times run again from there.
 *
 * <p>The partition notes in its state that it is running, so a snapshot of that state shows its
 * age. State without a note, which is derived or of format 1, may be of any age.
 */
public final class FreshStart {
  /** One start, and the length of the silence before it. */
  public record Start(Instant at, long silentMs) {
    boolean follows(Context order) {
      return order.placedAt().toEpochMilli() < at.toEpochMilli() - STARTING.toMillis();
    }
  }

  /**
   * What is stored.
   *
   * @param until when the partition last noted that it was running
   * @param starts newest first
   */
  public record Running(Instant until, List<Start> starts) {}

  /** How much later than inventory a step may start, and still find the stock held. */
  public static final Duration LATEST_STEP = Duration.ofDays(1);

  /** A service is ready a moment before its first tick, and an order of that moment is new. */
  private static final Duration STARTING = Duration.ofSeconds(5);

  private static final Duration BETWEEN_NOTES = Duration.ofSeconds(10);

  /** No silence up to this length counts. */
  private static final Duration QUICK_RESTART = Duration.ofMinutes(1);

  /** Longer than a supervisor waits before it starts a crashed process again. */
  private static final Duration CRASH_LOOP = Duration.ofMinutes(10);

  private static final int MAX_STARTS = 16;

  private static final StoredType<Running> START_TABLE =
      StoredType.of("fresh-start", Running.class);
  private static final String KEY = "running";

  private final PartitionState partition;
  private final Duration hold;
  private final StateTable<Running> table;
  private Running running;

  public FreshStart(PartitionState partition, Duration hold) {
    this.partition = partition;
    this.hold = hold;
    this.table = partition.table(START_TABLE);
    this.running = table.get(KEY).orElse(new Running(Instant.EPOCH, List.of()));
  }

  /** No event tells of it. */
  public static <D extends Deriver> Derivation<D> ignoredIn(Derivation<D> derivation) {
    return derivation.ignoring(START_TABLE.name());
  }

  public void tick(Instant now) {
    long silentMs = now.toEpochMilli() - running.until().toEpochMilli();
    // A note may be ahead, by another machine's clock.
    if (Math.abs(silentMs) < BETWEEN_NOTES.toMillis()) {
      return;
    }
    Start start = new Start(Instant.ofEpochMilli(now.toEpochMilli()), silentMs);
    List<Start> starts =
        counts(start)
            ? Stream.concat(Stream.of(start), running.starts().stream()).limit(MAX_STARTS).toList()
            : running.starts();
    running = new Running(start.at(), starts);
    table.put(KEY, running);
  }

  /** What may be a crash loop counts again only when all that it last lengthened has run out. */
  private boolean counts(Start start) {
    Instant ranOut = start.at().minus(hold).minus(LATEST_STEP.multipliedBy(3));
    return start.silentMs() > QUICK_RESTART.toMillis()
        && (!mayBeCrashLoop(start)
            || running.starts().stream()
                .noneMatch(earlier -> mayBeCrashLoop(earlier) && earlier.at().isAfter(ranOut)));
  }

  private static boolean mayBeCrashLoop(Start start) {
    return start.silentMs() <= CRASH_LOOP.toMillis();
  }

  /** The time of the last fresh start, if the order is older. */
  public Optional<Instant> after(Context order) {
    // A record can come before the first tick.
    tick(partition.now());
    List<Start> starts = running.starts();
    return starts.isEmpty() || !starts.get(0).follows(order)
        ? Optional.empty()
        : Optional.of(starts.get(0).at());
  }

  /** The context, with the hold and the buyer's time of an older order begun again. */
  public Context retimed(Context order) {
    return retimed(order, Duration.ZERO);
  }

  /** The same, as a service would have it whose silences ended so much later. */
  public Context retimed(Context order, Duration later) {
    if (after(order).isEmpty()) {
      return order;
    }
    Context retimed = order;
    for (Start start : running.starts()) {
      if (start.follows(order)) {
        retimed =
            retimed.timedFrom(start.at().plus(later), hold, later.plusMillis(start.silentMs()));
      }
    }
    return retimed;
  }
}
