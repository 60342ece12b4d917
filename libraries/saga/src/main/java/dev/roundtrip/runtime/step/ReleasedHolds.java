package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.FreshStart;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StoredTimers;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The holds that a step's {@link FreshStart} has lengthened, but that inventory has released,
 * because it ran while the step was silent. The clock no longer tells of those. So such an order
 * makes no call until the step has read all its topics, and any service's word of the expiry ends
 * it, even if the step before is still down.
 */
final class ReleasedHolds {
  private final PartitionContext partition;
  private final FreshStart freshStart;
  private final List<Topic<Event>> inputs;
  private final List<Topic<Event>> unread;

  /** Kept until all is read, because the news can overtake the event that starts the step. */
  private final StoredTimers released;

  private boolean caughtUp;

  ReleasedHolds(PartitionContext partition, FreshStart freshStart, List<Topic<Event>> inputs) {
    this.partition = partition;
    this.freshStart = freshStart;
    this.inputs = inputs;
    this.unread = new ArrayList<>(inputs);
    this.released = new StoredTimers(partition, "RELEASED");
  }

  /** For an event that the step's rules take no notice of. */
  void overhear(Event event) {
    Failure cause = event.cause();
    if (cause != null
        && cause.reason().equals(Failure.HOLD_EXPIRED)
        && freshStart.after(event.context()).isPresent()) {
      released.move(event.orderId(), Optional.empty(), Optional.of(partition.now()));
    }
  }

  /** After a gap there is more to read. */
  void resume() {
    caughtUp = false;
    unread.clear();
    unread.addAll(inputs);
  }

  /** Names the orders whose holds are gone, and says whether the reading has just ended. */
  boolean tick(Instant now, Consumer<String> gone) {
    unread.removeIf(partition::caughtUpOn);
    if (!unread.isEmpty()) {
      return false;
    }
    List<String> due = released.takeDue(now);
    due.forEach(gone);
    boolean justNow = !caughtUp && due.isEmpty();
    caughtUp |= justNow;
    return justNow;
  }

  boolean holdsUp(Run run) {
    return !caughtUp && concerns(run);
  }

  boolean concerns(Run run) {
    return run.number() == Run.CHECKOUT
        && (run.phase() == Phase.PREPARING || run.phase() == Phase.STARTED)
        && freshStart.after(run.progress().context()).isPresent();
  }
}
