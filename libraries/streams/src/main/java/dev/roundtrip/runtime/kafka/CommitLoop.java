package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one stream thread commits and how long it sleeps.
 *
 * <p>Streams commits on a timer, and an order is several transactions in a row. So the thread
 * commits as soon as it has handled all that it read and somebody is waiting for the result. Under
 * load more arrives during each commit, and batches grow by themselves.
 *
 * <p>It assumes of Streams, and {@code CommitAssumptionsTest} checks, that:
 *
 * <ul>
 *   <li>one thread polls, runs the workers and commits, and all its tasks share one transaction;
 *   <li>a commit that a worker asks for is made without waiting for the commit interval;
 *   <li>a poll can be cut short by a wake-up, after which the punctuators run;
 *   <li>a revocation commits an open transaction, even one with no offsets.
 * </ul>
 */
final class CommitLoop {
  private static final ThreadLocal<CommitLoop> OF_THREAD = ThreadLocal.withInitial(CommitLoop::new);

  /** Mail is handled by a punctuator, which can fire once a millisecond. */
  private static final Duration NEXT_PUNCTUATION = Duration.ofMillis(1);

  /** One of this thread's Kafka transactions. */
  static final class Transaction {
    private volatile boolean committed;

    boolean committed() {
      return committed;
    }
  }

  private final Set<PartitionContext> partitions = new LinkedHashSet<>();

  /** Streams aborts the shared transaction when it drops one task, and lets the others go on. */
  private final Set<PartitionContext> aborted = new LinkedHashSet<>();

  private final Batching batching = new Batching();
  private final AtomicBoolean sleeping = new AtomicBoolean();
  private volatile @Nullable Consumer<?, ?> consumer;
  private Set<TopicPartition> lastRead = Set.of();
  private boolean justAskedToCommit;
  private Transaction transaction = new Transaction();

  static CommitLoop ofThisThread() {
    return OF_THREAD.get();
  }

  void join(PartitionContext partition) {
    partitions.add(partition);
  }

  void leave(PartitionContext partition) {
    partitions.remove(partition);
    aborted.remove(partition);
  }

  /** Streams polls only when it has handled everything from the poll before. */
  ConsumerRecords<?, ?> poll(Consumer<?, ?> source, Duration timeout) {
    consumer = source;
    long now = System.nanoTime();
    boolean moreIsDue = partitions.stream().anyMatch(PartitionContext::moreIsDue);
    Duration untilCommit = batching.untilCommit(waiting(), moreIsDue, now, timeout);
    // Never twice running: during a rebalance Streams declines to commit, and must go on polling.
    justAskedToCommit = !justAskedToCommit && untilCommit.isZero() && waiting() > 0;
    if (justAskedToCommit) {
      partitions.forEach(PartitionContext::requestCommit);
      return ConsumerRecords.empty();
    }
    sleeping.set(true);
    try {
      ConsumerRecords<?, ?> records =
          source.poll(
              sleepFor(untilCommit.isZero() && !timeout.isZero() ? NEXT_PUNCTUATION : untilCommit));
      lastRead = records.partitions();
      return records;
    } catch (WakeupException e) {
      return ConsumerRecords.empty();
    } finally {
      sleeping.set(false);
    }
  }

  private int waiting() {
    int waiting = 0;
    for (PartitionContext partition : partitions) {
      waiting += partition.waiting();
    }
    return waiting;
  }

  private Duration sleepFor(Duration usual) {
    for (PartitionContext partition : partitions) {
      if (partition.hasMail()) {
        sleeping.set(false);
        return partition.tickedThisMillisecond() ? NEXT_PUNCTUATION : Duration.ZERO;
      }
    }
    return usual;
  }

  /** From any thread. */
  void wake() {
    Consumer<?, ?> source = consumer;
    if (source != null && sleeping.compareAndSet(true, false)) {
      source.wakeup();
    }
  }

  /** Events must never be committed without the state that goes with them. */
  void requireWritten() {
    if (!partitions.stream().allMatch(PartitionContext::written)) {
      throw new IllegalStateException("a commit began while a table still held changes");
    }
    if (!aborted.isEmpty()) {
      throw new IllegalStateException("a commit began while a worker still held aborted changes");
    }
  }

  /** The transaction that a write joins now. */
  Transaction transaction() {
    return transaction;
  }

  void committed() {
    transaction.committed = true;
    transaction = new Transaction();
    batching.committed(waiting(), System.nanoTime());
    List.copyOf(partitions).forEach(PartitionContext::committed);
  }

  void aborted() {
    transaction = new Transaction();
    aborted.addAll(partitions);
    List.copyOf(partitions).forEach(PartitionContext::aborted);
  }

  /** Whether everything committed to the partition, as far as the broker last said, is handled. */
  boolean caughtUpOn(TopicPartition input) {
    Consumer<?, ?> source = consumer;
    // With no consumer this is a TopologyTestDriver, which handles each record as it is piped in.
    return source == null || (!lastRead.contains(input) && source.currentLag(input).orElse(1) == 0);
  }

  Consumer<?, ?> consumer() {
    return requireNonNull(consumer);
  }

  boolean hasConsumer() {
    return consumer != null;
  }
}
