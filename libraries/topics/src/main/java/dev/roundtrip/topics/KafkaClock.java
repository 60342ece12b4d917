package dev.roundtrip.topics;

import dev.roundtrip.base.SteadyClock;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.utils.Time;

/**
 * Makes Kafka's own code in this process read the {@link SteadyClock}.
 *
 * <p>Kafka times its heartbeats, back-offs, timeouts and punctuators by the wall clock, so after a
 * step back they all stand still for as long as the step. Its clients take no clock from outside.
 * They all read the constant {@link Time#SYSTEM}, which is therefore replaced. {@code
 * ClockStepTest} fails if that stops being enough.
 */
public final class KafkaClock implements Time {
  private final Time system;

  private KafkaClock(Time system) {
    this.system = system;
  }

  /** Call it before the first client or broker is made. A second call does nothing. */
  public static synchronized void install() {
    if (Time.SYSTEM instanceof KafkaClock) {
      return;
    }
    try {
      // Plain reflection cannot set a constant.
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Field constant = Time.class.getField("SYSTEM");
      type.getMethod("putObjectVolatile", Object.class, long.class, Object.class)
          .invoke(
              unsafe,
              type.getMethod("staticFieldBase", Field.class).invoke(unsafe, constant),
              type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, constant),
              new KafkaClock(Time.SYSTEM));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Kafka's clock cannot be replaced on this JVM", e);
    }
  }

  @Override
  public long milliseconds() {
    return SteadyClock.SYSTEM.millis();
  }

  @Override
  public long nanoseconds() {
    return system.nanoseconds();
  }

  @Override
  public void sleep(long ms) {
    system.sleep(ms);
  }

  @Override
  public void waitObject(Object monitor, Supplier<Boolean> condition, long deadlineMs)
      throws InterruptedException {
    synchronized (monitor) {
      while (!condition.get()) {
        long left = deadlineMs - milliseconds();
        if (left <= 0) {
          throw new TimeoutException("The deadline passed before the condition held");
        }
        monitor.wait(left);
      }
    }
  }
}
