package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.step.ProviderCall.Priority;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares a provider's rate and places between two lanes: calls that take orders forward, and those
 * that take them back. While both have calls waiting they take turns, and each gets half of the
 * places. A lane that is alone gets the whole rate, and all places but a quarter, because a call
 * that hangs cannot be made to give its place back.
 *
 * <p>Providers limit each endpoint, and an order's two calls go to different ones. So a turn that
 * carries out one order may also prepare the next.
 */
final class CallQueue {
  private static final long BURST_NANOS = Duration.ofMillis(10).toNanos();

  record Queued(ProviderCall call, Supplier<CompletionStage<Outcome>> send) {}

  /** The waiting calls of one priority. */
  private static final class Turns {
    /** The operations that have calls waiting. */
    final Map<Operation, Deque<Queued>> queues = new EnumMap<>(Operation.class);

    @Nullable Operation last;

    /** Charges go before new orders. The rest take turns, so failing undos starve no look-up. */
    Queued remove() {
      Operation next = queues.keySet().iterator().next();
      for (Operation operation : queues.keySet()) {
        if (last != null && !last.forward() && operation.compareTo(last) > 0) {
          next = operation;
          break;
        }
      }
      last = next;
      return remove(next);
    }

    Queued remove(Operation operation) {
      Deque<Queued> queue = requireNonNull(queues.get(operation));
      if (queue.size() == 1) {
        queues.remove(operation);
      }
      return queue.remove();
    }
  }

  private static final class Lane {
    final Map<Priority, Turns> byPriority = new EnumMap<>(Priority.class);

    int size;
    int inFlight;
    long quietUntil = System.nanoTime();

    boolean waiting(long now) {
      return size > 0 && now - quietUntil >= 0;
    }

    /** The call whose turn it is, unless it has been withdrawn. */
    Optional<Queued> claimNext() {
      for (Turns turns : byPriority.values()) {
        if (!turns.queues.isEmpty()) {
          return claim(turns.remove());
        }
      }
      throw new IllegalStateException("no call waits in this lane");
    }

    /** The most urgent call of that operation that has not been withdrawn. */
    Optional<Queued> claim(Operation operation) {
      for (Turns turns : byPriority.values()) {
        while (turns.queues.containsKey(operation)) {
          Optional<Queued> next = claim(turns.remove(operation));
          if (next.isPresent()) {
            return next;
          }
        }
      }
      return Optional.empty();
    }

    private Optional<Queued> claim(Queued removed) {
      size--;
      if (!removed.call().claim()) {
        return Optional.empty();
      }
      inFlight++;
      return Optional.of(removed);
    }
  }

  private final Limits limits;
  private final Lane forward = new Lane();
  private final Lane back = new Lane();
  private Lane turn = back;
  private long nextSlot = System.nanoTime();
  private boolean mayAlsoPrepare;
  private DoubleSupplier share = () -> 1;

  CallQueue(Limits limits) {
    this.limits = limits;
  }

  /** Takes only that part of the rate, so that all instances together keep to it. */
  synchronized void limitTo(DoubleSupplier shareOfRate) {
    share = shareOfRate;
  }

  synchronized void add(Queued queued) {
    ProviderCall call = queued.call();
    Lane lane = laneOf(call);
    Turns turns = lane.byPriority.computeIfAbsent(call.priority, first -> new Turns());
    Deque<Queued> queue = turns.queues.computeIfAbsent(call.operation, first -> new ArrayDeque<>());
    lane.size++;
    // Once an order's deadline runs, it must not wait behind all those that have yet to start.
    if (call.repeated && call.operation == Operation.PREPARE) {
      queue.addFirst(queued);
    } else {
      queue.addLast(queued);
    }
    notifyAll();
  }

  /** Waits until a call may be sent. It keeps its place until {@link #ended}. */
  synchronized Queued take() throws InterruptedException {
    Optional<Queued> preparing =
        mayAlsoPrepare && maySend(forward, System.nanoTime())
            ? forward.claim(Operation.PREPARE)
            : Optional.empty();
    mayAlsoPrepare = false;
    return preparing.isPresent() ? preparing.get() : takeTurn();
  }

  private Queued takeTurn() throws InterruptedException {
    while (true) {
      long now = System.nanoTime();
      Lane lane = maySend(turn, now) ? turn : other(turn);
      long early = nextSlot - now;
      if (!maySend(lane, now)) {
        TimeUnit.NANOSECONDS.timedWait(this, Math.min(quietFor(forward, now), quietFor(back, now)));
      } else if (early > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, early);
      } else {
        Queued next = lane.claimNext().orElse(null);
        if (next != null) {
          turn = other(lane);
          mayAlsoPrepare = next.call().operation == Operation.EXECUTE;
          nextSlot += Math.max(0, -early - BURST_NANOS) + nanosBetweenTurns();
          return next;
        }
      }
    }
  }

  private long nanosBetweenTurns() {
    return (long) (TimeUnit.SECONDS.toNanos(1) / (limits.callsPerSecond() * share.getAsDouble()));
  }

  synchronized void ended(ProviderCall call) {
    laneOf(call).inFlight--;
    notifyAll();
  }

  /**
   * A provider may limit refunds alone, so only this lane keeps quiet. If the whole account is
   * meant, the other lane is told so on its next call.
   */
  synchronized void keepQuiet(ProviderCall call, Duration time) {
    Lane lane = laneOf(call);
    lane.quietUntil += Math.max(0, System.nanoTime() + time.toNanos() - lane.quietUntil);
  }

  private boolean maySend(Lane lane, long now) {
    int places = limits.callsInFlight();
    int ofLane = other(lane).waiting(now) ? Math.max(1, places / 2) : places - places / 4;
    return lane.waiting(now) && lane.inFlight < ofLane && forward.inFlight + back.inFlight < places;
  }

  private static long quietFor(Lane lane, long now) {
    return lane.quietUntil - now > 0 ? lane.quietUntil - now : Long.MAX_VALUE;
  }

  private Lane laneOf(ProviderCall call) {
    return call.priority == Priority.BACK ? back : forward;
  }

  private Lane other(Lane lane) {
    return lane == forward ? back : forward;
  }
}
