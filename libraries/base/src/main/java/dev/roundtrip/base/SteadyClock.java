package dev.roundtrip.base;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The time of day, read from the wall clock at the start and counted on by the monotonic clock. It
 * never goes back or stands still, so one time serves for waits, deadlines and events alike.
 *
 * <p>A step of the wall clock is ignored until it has lasted for {@link #PATIENCE}. Then it is
 * believed, because the machine may have slept or started with the wrong time: this clock jumps
 * forward to it, or runs at half speed until the wall clock has caught up.
 */
public final class SteadyClock implements InstantSource {
  private static final Logger LOG = LoggerFactory.getLogger(SteadyClock.class);
  static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final long TOLERANCE_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long CHECK_EVERY_NANOS = Duration.ofSeconds(1).toNanos();

  /** The one clock of this process. */
  public static final SteadyClock SYSTEM =
      new SteadyClock(InstantSource.system(), System::nanoTime);

  /** At that tick of the monotonic clock it was that time, in nanoseconds since 1970. */
  private record Anchor(long tick, long time, boolean halfSpeed) {
    long timeAt(long later) {
      return time + (halfSpeed ? (later - tick) / 2 : later - tick);
    }
  }

  private final InstantSource wall;
  private final LongSupplier ticks;
  private volatile Anchor anchor;

  /** How far the wall clock is ahead, or behind if negative; zero while the two agree. */
  private long step;

  private long steppedAt;

  SteadyClock(InstantSource wall, LongSupplier ticks) {
    this.wall = wall;
    this.ticks = ticks;
    long time = wallTime();
    this.anchor = new Anchor(ticks.getAsLong(), time, false);
  }

  /** In place of {@link Instant#now}. */
  public static Instant now() {
    return SYSTEM.instant();
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochSecond(0, time() / 1000 * 1000);
  }

  @Override
  public long millis() {
    return time() / 1_000_000;
  }

  private long time() {
    Anchor from = anchor;
    long tick = ticks.getAsLong();
    return tick - from.tick() < CHECK_EVERY_NANOS ? from.timeAt(tick) : compareWithWall();
  }

  private synchronized long compareWithWall() {
    long wallTime = wallTime();
    long tick = ticks.getAsLong();
    long time = anchor.timeAt(tick);
    long ahead = Math.abs(wallTime - time) < TOLERANCE_NANOS ? 0 : wallTime - time;
    if (ahead != 0 && Long.signum(ahead) != Long.signum(step)) {
      steppedAt = tick;
      LOG.warn(
          "The wall clock has stepped by {} s. Roundtrip follows it if that lasts for {} minutes.",
          Duration.ofNanos(ahead).toSeconds(),
          PATIENCE.toMinutes());
    }
    boolean believed = ahead != 0 && tick - steppedAt >= PATIENCE.toNanos();
    boolean jump = believed && ahead > 0;
    step = jump ? 0 : ahead;
    anchor = new Anchor(tick, jump ? wallTime : time, believed && !jump);
    return anchor.time();
  }

  private long wallTime() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, wall.instant());
  }
}
