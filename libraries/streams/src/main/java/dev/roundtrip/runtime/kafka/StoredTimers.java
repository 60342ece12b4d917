package dev.roundtrip.runtime.kafka;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Times at which to come back to orders that rest for long, such as those that wait for a buyer.
 * Unlike {@link OrderTimers} they are only in the store, soonest first, so any number of them costs
 * no memory and nothing at a restart.
 */
public final class StoredTimers {
  private static final StoredType<Boolean> TIMER_TABLE = StoredType.of("timer", Boolean.class);

  /** Orders that fall due together are taken in portions, with commits in between. */
  private static final int MAX_TAKEN = 256;

  /** A key holds a time in milliseconds, which has this many digits until the year 2286. */
  private static final int DIGITS = 13;

  private final StateTable<Boolean> timers;
  private final String prefix;

  /** No timer is earlier. Scans start here, past the deleted keys. */
  private long soonest;

  /** Timers of different kinds are taken apart from each other. */
  public StoredTimers(PartitionState partition, String kind) {
    this.prefix = kind + '/';
    this.timers = partition.table(TIMER_TABLE);
  }

  /** Replaces the order's timer. The caller knows the old time from the order's stored state. */
  public void move(String orderId, Optional<Instant> from, Optional<Instant> to) {
    if (from.equals(to)) {
      return;
    }
    from.ifPresent(time -> timers.delete(keyOf(time.toEpochMilli()) + orderId));
    to.ifPresent(
        time -> {
          timers.putAway(keyOf(time.toEpochMilli()) + orderId, true);
          soonest = Math.min(soonest, time.toEpochMilli());
        });
  }

  /** Removes some of the timers whose time has come, and names their orders. */
  public List<String> takeDue(Instant now) {
    return takeDue(now, MAX_TAKEN);
  }

  /** The same, for no more than {@code most} orders. */
  public List<String> takeDue(Instant now, int most) {
    if (most <= 0 || now.toEpochMilli() < soonest) {
      return List.of();
    }
    List<String> due = new ArrayList<>();
    for (Map.Entry<String, Boolean> timer : timers.scan(prefix, keyOf(soonest), most + 1)) {
      soonest = Long.parseLong(timer.getKey(), prefix.length(), prefix.length() + DIGITS, 10);
      if (soonest > now.toEpochMilli() || due.size() == most) {
        return due;
      }
      timers.delete(timer.getKey());
      due.add(timer.getKey().substring(prefix.length() + DIGITS + 1));
    }
    soonest = Long.MAX_VALUE;
    return due;
  }

  private String keyOf(long millis) {
    String digits = Long.toString(Math.max(0, millis));
    return prefix + "0".repeat(DIGITS - digits.length()) + digits + '/';
  }
}
