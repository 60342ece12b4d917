package dev.roundtrip.benchmarks.load;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sends calls under one {@link Load} until its meter's window closes, then awaits every answer. */
final class TimedRun {
  /** Above the orders that a server lets wait, and below the ports that a machine has. */
  private static final int MAX_IN_FLIGHT = 16_000;

  private static final long PAUSE_AFTER_REFUSAL_MS = 1000;

  private final Vertx vertx;
  private final IntFunction<Future<Integer>> calls;
  private final LoadMeter meter;
  private final long began = System.nanoTime();
  private final Promise<BitSet> ended = Promise.promise();
  private final BitSet accepted = new BitSet();
  private int sent;
  private int inFlight;

  /** {@code calls} makes the call of that number, and gives its status. */
  TimedRun(Vertx vertx, IntFunction<Future<Integer>> calls, LoadMeter meter) {
    this.vertx = vertx;
    this.calls = calls;
    this.meter = meter;
  }

  /** Gives the numbers of the calls that the server accepted. */
  Future<BitSet> under(Load load) {
    if (load.loop() == Load.Loop.OPEN) {
      vertx.setPeriodic(1, timer -> sendWhatIsDue(load.level(), timer));
    } else {
      inFlight = load.level();
      IntStream.range(0, load.level()).forEach(connection -> sendInTurn());
    }
    return ended.future();
  }

  private void sendInTurn() {
    long now = now();
    if (!meter.over(now)) {
      send(now)
          .onSuccess(
              status -> {
                if (status == 200) {
                  sendInTurn();
                } else {
                  vertx.setTimer(PAUSE_AFTER_REFUSAL_MS, timer -> sendInTurn());
                }
              });
    } else if (--inFlight == 0) {
      ended.complete(accepted);
    }
  }

  private void sendWhatIsDue(int perSecond, long timer) {
    long now = now();
    while (inFlight < MAX_IN_FLIGHT
        && nextDue(perSecond) <= now
        && !meter.over(nextDue(perSecond))) {
      inFlight++;
      send(nextDue(perSecond)).onSuccess(status -> inFlight--);
    }
    if (inFlight == 0 && meter.over(nextDue(perSecond))) {
      vertx.cancelTimer(timer);
      ended.complete(accepted);
    }
  }

  private long nextDue(int perSecond) {
    return TimeUnit.SECONDS.toNanos(sent) / perSecond;
  }

  private Future<Integer> send(long due) {
    int number = sent++;
    return calls
        .apply(number)
        .map(
            status -> {
              meter.record(due, now(), status);
              accepted.set(number, status / 100 == 2);
              return status;
            });
  }

  private long now() {
    return System.nanoTime() - began;
  }
}
