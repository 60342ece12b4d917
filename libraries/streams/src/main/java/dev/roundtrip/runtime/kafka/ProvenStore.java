package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.errors.TaskMigratedException;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.RecordBatchingStateRestoreCallback;
import org.apache.kafka.streams.processor.internals.StreamThread;
import org.apache.kafka.streams.query.Position;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A partition's store, active or standby, whose disk is only a cache. It writes its {@link Witness}
 * atomically with its data. When it opens, it is wiped unless its checksums are right and a {@link
 * ChangelogProof} holds, and Streams then rebuilds it.
 *
 * <p>Any doubt while it is open is thrown. That ends the stream thread, whose successor opens the
 * store again.
 *
 * <p>It assumes of Streams, and {@code LocalDiskTest} and {@code RestoredKafkaTest} check, that:
 *
 * <ul>
 *   <li>the files are in {@code rocksdb/NAME} under the context's folder, and writes stay off the
 *       disk until {@link #commit};
 *   <li>{@link #commit} is given the offset of the last record sent to the changelog;
 *   <li>restoring starts after {@link #committedOffset}, and each batch is one atomic write.
 * </ul>
 */
final class ProvenStore extends RocksDBStore {
  private static final Logger LOG = LoggerFactory.getLogger(ProvenStore.class);

  /** On the disk only. No text starts with this byte, so it also sorts after every table. */
  private static final Bytes WITNESS_KEY = Bytes.wrap(new byte[] {(byte) 0xFF});

  private static final Position NO_POSITION = Position.emptyPosition();

  private static final Bytes STAMP_KEY = Bytes.wrap(Witness.STAMP_KEY.getBytes(UTF_8));

  /** Kafka cannot be replaced by a snapshot of itself in less. */
  static final Duration MAX_UNPROVEN_SILENCE = Duration.ofSeconds(1);

  private final ProvenStores stores;
  private int partition;
  private @Nullable Witness witness;
  private long heardAtNanos;

  /** The transaction whose writes have yet to reach the disk. */
  private CommitLoop.@Nullable Transaction staged;

  private byte @Nullable [] stamp;

  ProvenStore(ProvenStores stores) {
    super(stores.name(), stores.metricsScope());
    this.stores = stores;
  }

  @Override
  public synchronized void init(StateStoreContext task, StateStore root) {
    partition = task.taskId().partition();
    filesIn(task.stateDir()).delete();
    StoreFiles files = filesIn(ownFolder(task));
    witness = provenWitness(files);
    if (witness == null) {
      files.delete();
    }
    heardAtNanos = System.nanoTime();
    staged = null;
    stamp = null;
    super.init(restoringThroughThis(task), root);
    context = task;
    stores.open.put(partition, this);
  }

  /**
   * Format 1 uses the task's folder itself. After a rollback it would write to this store, aborted
   * transactions too, and leave the witness standing.
   */
  private static File ownFolder(StateStoreContext task) {
    return new File(task.stateDir(), "proven");
  }

  private StoreFiles filesIn(File stateDir) {
    return new StoreFiles(stateDir.toPath().resolve("rocksdb").resolve(name()));
  }

  private @Nullable Witness provenWitness(StoreFiles files) {
    // At its start Streams opens each store just to learn its offset, and cannot wait for Kafka.
    boolean forUse = Thread.currentThread() instanceof StreamThread;
    if (forUse) {
      stores.changelog.requireSame();
    }
    boolean verified = stores.verifiedAtStart.remove(partition);
    if (!files.exist()) {
      return null;
    }
    byte[] stored;
    try {
      stored = files.read(WITNESS_KEY.get(), !verified);
    } catch (RocksDBException e) {
      LOG.warn("{} is damaged ({}), so it is rebuilt from Kafka", files.folder(), e.getMessage());
      return null;
    }
    if (stored == null) {
      return null;
    }
    Witness found = Witness.decode(stored);
    if (!forUse) {
      stores.verifiedAtStart.add(partition);
      return found;
    }
    try (ChangelogProof proof = new ChangelogProof(stores.changelog, partition)) {
      if (proof.holdsWithAllLaterDeletions(found)) {
        return found;
      }
    }
    LOG.warn("{} may differ from its changelog, so it is rebuilt from Kafka", files.folder());
    return null;
  }

  /** The superclass picks its folder and its restore callback, and neither can be overridden. */
  private StateStoreContext restoringThroughThis(StateStoreContext task) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("stateDir")) {
            return ownFolder(task);
          }
          if (method.getName().equals("register")) {
            var write = (RecordBatchingStateRestoreCallback) arguments[1];
            arguments[1] = (RecordBatchingStateRestoreCallback) batch -> restore(batch, write);
          }
          return method.invoke(task, arguments);
        };
    return (StateStoreContext)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {StateStoreContext.class}, handler);
  }

  private synchronized void restore(
      Collection<ConsumerRecord<byte[], byte[]>> records,
      RecordBatchingStateRestoreCallback write) {
    List<ConsumerRecord<byte[], byte[]>> batch = new ArrayList<>(records);
    ConsumerRecord<byte[], byte[]> last = batch.get(batch.size() - 1);
    Witness next =
        Witness.of(last.offset(), last.timestamp(), new String(last.key(), UTF_8), last.value());
    // The batch may have been fetched before the silence, so it needs proof too.
    proveAfterSilence(Stream.of(witness, next));
    batch.add(
        new ConsumerRecord<>(
            last.topic(), partition, last.offset(), WITNESS_KEY.get(), next.encode()));
    write.restoreBatch(batch);
    witness = next;
  }

  /** A worker is about to use the store, which may have been a standby for long. */
  synchronized void activate() {
    proveAfterSilence(Stream.of(witness));
  }

  private void proveAfterSilence(Stream<@Nullable Witness> witnesses) {
    if (System.nanoTime() - heardAtNanos > MAX_UNPROVEN_SILENCE.toNanos()) {
      try (ChangelogProof proof = new ChangelogProof(stores.changelog, partition)) {
        if (!witnesses.filter(Objects::nonNull).allMatch(proof::holds)) {
          throw new ProcessorStateException(
              "%s-%d no longer holds what this store has read from it"
                  .formatted(stores.changelog.name(), partition));
        }
      }
    }
    heardAtNanos = System.nanoTime();
  }

  @Override
  public synchronized void put(Bytes key, byte @Nullable [] value) {
    if (staged == null || staged.committed()) {
      staged = CommitLoop.ofThisThread().transaction();
    }
    stamp = null;
    super.put(key, value);
  }

  /** Ends what this transaction writes to the changelog, if it writes anything, with a stamp. */
  synchronized void stamp(InternalProcessorContext<?, ?> task) {
    if (staged != null && stamp == null) {
      stamp = Witness.newStamp();
      task.logChange(
          name(), STAMP_KEY, stamp, task.currentSystemTimeMs(), new RecordHeaders(), NO_POSITION);
    }
  }

  /** At a stop or a revocation Streams calls this even when the transaction has failed. */
  @Override
  public synchronized void commit(Map<TopicPartition, Long> offsets) {
    if (staged == null) {
      super.commit(offsets);
      return;
    }
    Long offset = offsets.get(new TopicPartition(stores.changelog.name(), partition));
    if (!staged.committed() || stamp == null || offset == null) {
      throw new TaskMigratedException("Kafka has not committed what " + name() + " has written");
    }
    Witness next = Witness.ofStamp(offset, stamp);
    super.put(WITNESS_KEY, next.encode());
    super.commit(offsets);
    witness = next;
    staged = null;
  }

  /** Only interactive queries use positions, and Streams would copy this one for every write. */
  @Override
  public Position getPosition() {
    return NO_POSITION;
  }

  @Override
  public synchronized @Nullable Long committedOffset(TopicPartition changelog) {
    return witness == null ? null : witness.offset();
  }

  @Override
  public synchronized KeyValueIterator<Bytes, byte[]> range(Bytes from, Bytes to) {
    KeyValueIterator<Bytes, byte[]> scan = super.range(from, to);
    return witness == null
        ? scan
        : new CheckedScan(scan, readOnly(IsolationLevel.READ_COMMITTED), from, to);
  }

  @Override
  public synchronized void close() {
    stores.open.remove(partition, this);
    super.close();
  }
}
