package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * A worker's hold on its partition: its tables, its output topics and its mailbox.
 *
 * <p>Whatever a worker writes goes into the stream thread's open transaction. Whatever the outside
 * world could see, an answer or a provider call, waits in {@link #afterCommit}. Mail is kept in
 * memory only: each sender asks again, or resumes from the store, if it is lost.
 */
public final class PartitionContext implements PartitionState {
  private record QueuedTask(Runnable task, Runnable ifLost) {}

  private final Kafka kafka;
  private final String stage;
  private final ProcessorContext<String, byte[]> context;
  private final Consumer<NewerFormatException> stall;
  private final CommitLoop loop = CommitLoop.ofThisThread();
  private final Queue<QueuedTask> mailbox = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unread = new AtomicInteger();
  private final List<QueuedTask> awaitingCommit = new ArrayList<>();
  private final List<StateTable<?>> tables = new ArrayList<>();
  private BooleanSupplier moreIsDue = () -> false;
  private boolean uncommitted;
  private boolean published;
  private int batch;
  private long recordTime;
  private volatile long tickedAt = SteadyClock.SYSTEM.millis();
  private volatile boolean closed;

  PartitionContext(
      Kafka kafka,
      String stage,
      ProcessorContext<String, byte[]> context,
      Consumer<NewerFormatException> stall) {
    this.kafka = kafka;
    this.stage = stage;
    this.context = context;
    this.stall = stall;
    loop.join(this);
  }

  @Override
  public int number() {
    return context.taskId().partition();
  }

  /** It stands still during one record or tick, and is the time of whatever is published then. */
  @Override
  public Instant now() {
    return Instant.ofEpochMilli(context.currentSystemTimeMs());
  }

  @Override
  public Upgrade upgrade() {
    return new Upgrade(kafka.finishedFormat());
  }

  /** The timestamp of the record that is being handled. */
  public Instant recordTime() {
    return Instant.ofEpochMilli(recordTime);
  }

  void handling(long timestamp) {
    recordTime = timestamp;
  }

  @Override
  public long offset() {
    return context.recordMetadata().orElseThrow().offset();
  }

  @Override
  public <V> StateTable<V> table(StoredType<V> type) {
    StateTable<V> table =
        new StateTable<>(
            TableStore.of(context.getStateStore(stage)),
            type,
            kafka.finishedFormat(),
            stall,
            () -> uncommitted = true);
    tables.add(table);
    context
        .<BeforeCommit>getStateStore(BeforeCommit.nameIn(stage))
        .run(() -> tables.forEach(StateTable::writeChanges));
    return table;
  }

  public <V> Memos<V> memos(StoredType<V> type) {
    String application = context.applicationId();
    String prefix = kafka.named("");
    return new Memos<>(
        this,
        application.startsWith(prefix) ? application.substring(prefix.length()) : application,
        type);
  }

  /** Publishes an event on its step's topic. */
  public void publish(Event event) {
    publish(Topics.of(event.step()), event.orderId(), event);
    EventLog.onceCommitted(this, event);
  }

  /** Publishes a value, or with null a tombstone. */
  public <V> void publish(Topic<V> topic, String key, @Nullable V value) {
    send(
        topic.name(),
        key,
        value == null ? null : kafka.format(topic).encode(value),
        new RecordHeaders());
  }

  void send(String topic, @Nullable String key, byte @Nullable [] value, Headers headers) {
    context.forward(
        new Record<>(key, value, context.currentSystemTimeMs(), headers),
        Stage.sinkName(stage, topic));
    uncommitted = true;
    published = true;
  }

  /** Runs the action once all that has been written so far is committed, or never. */
  public void afterCommit(Runnable action) {
    afterCommit(action, () -> {});
  }

  /** Completes the answer once all that has been written so far is committed. */
  public <T> void answer(CompletableFuture<T> answer, T value) {
    afterCommit(
        () -> answer.complete(value),
        () -> answer.completeExceptionally(new PartitionMovedException()));
  }

  void afterCommit(Runnable action, Runnable ifLost) {
    if (uncommitted) {
      awaitingCommit.add(new QueuedTask(action, ifLost));
    } else {
      action.run();
    }
  }

  /**
   * Lets a commit linger, within {@link Batching}'s bound, for work that the worker knows is due.
   */
  public void lingerWhile(BooleanSupplier moreIsDue) {
    this.moreIsDue = moreIsDue;
  }

  boolean moreIsDue() {
    return moreIsDue.getAsBoolean();
  }

  /** From any thread: runs the task on the stream thread, unless the partition closes first. */
  public void post(Runnable task) {
    post(task, () -> {});
  }

  void post(Runnable task, Runnable ifLost) {
    mailbox.add(new QueuedTask(task, ifLost));
    unread.incrementAndGet();
    if (closed) {
      returnMail();
    } else {
      loop.wake();
    }
  }

  /** Whether every record that the topic is known to hold for this partition has been handled. */
  public boolean caughtUpOn(Topic<?> topic) {
    return loop.caughtUpOn(new TopicPartition(kafka.named(topic), number()));
  }

  int unread() {
    return unread.get();
  }

  boolean hasMail() {
    return !mailbox.isEmpty();
  }

  boolean tickedThisMillisecond() {
    return tickedAt == SteadyClock.SYSTEM.millis();
  }

  boolean silentFor(Duration time) {
    return SteadyClock.SYSTEM.millis() - tickedAt > time.toMillis();
  }

  /** Only what is there now, so that steady mail cannot put off the commit. */
  void readMail(long now) {
    tickedAt = now;
    for (int left = unread.get(); left > 0; left--) {
      unread.decrementAndGet();
      requireNonNull(mailbox.poll()).task().run();
      countIfPublished();
    }
  }

  void finishStep() {
    countIfPublished();
    // A TopologyTestDriver has no clients to report its commits, and commits after every step.
    if (!loop.hasConsumer()) {
      committed();
    }
  }

  /** An order counts once for each move, however many records that takes. */
  private void countIfPublished() {
    batch += published ? 1 : 0;
    published = false;
  }

  /** How much is waiting for the next commit: orders that have moved, or else answers and calls. */
  int waiting() {
    return batch > 0 ? batch : awaitingCommit.size();
  }

  boolean written() {
    return tables.stream().allMatch(StateTable::written);
  }

  void requestCommit() {
    context.commit();
  }

  void committed() {
    uncommitted = false;
    batch = 0;
    takeAwaiting().forEach(queued -> queued.task().run());
  }

  void aborted() {
    takeAwaiting().forEach(queued -> queued.ifLost().run());
  }

  void close() {
    closed = true;
    loop.leave(this);
    aborted();
    returnMail();
  }

  private List<QueuedTask> takeAwaiting() {
    List<QueuedTask> taken = List.copyOf(awaitingCommit);
    awaitingCommit.clear();
    return taken;
  }

  private void returnMail() {
    for (QueuedTask queued = mailbox.poll(); queued != null; queued = mailbox.poll()) {
      queued.ifLost().run();
    }
  }
}
