package dev.roundtrip.runtime.kafka;

import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.AbstractStoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;
import org.jspecify.annotations.Nullable;

/**
 * A store that holds nothing. Streams flushes every cached store before it commits, and this one
 * passes that moment on, so that {@link StateTable}s can hold objects until then where Streams' own
 * cache would hold bytes.
 *
 * <p>It uses Streams' internal types, and assumes what {@code CommitAssumptionsTest} checks:
 *
 * <ul>
 *   <li>{@link #flushCache} comes before the producer's flush in every commit, also at a stop or a
 *       revocation. Should it not, {@link CommitLoop#requireWritten} stops the commit.
 *   <li>What it writes then joins that transaction.
 * </ul>
 */
final class BeforeCommit implements StateStore, CachedStateStore<Void, Void> {
  private final String name;
  private final @Nullable ProvenStores stores;
  private @Nullable InternalProcessorContext<?, ?> context;
  private @Nullable Runnable action;

  private BeforeCommit(String name, @Nullable ProvenStores stores) {
    this.name = name;
    this.stores = stores;
  }

  static String nameIn(String stage) {
    return stage + "-before-commit";
  }

  static StoreBuilder<BeforeCommit> builder(String stage, @Nullable ProvenStores stores) {
    return new AbstractStoreBuilder<Void, Void, BeforeCommit>(
        nameIn(stage), null, null, Time.SYSTEM) {
      @Override
      public BeforeCommit build() {
        return new BeforeCommit(name(), stores);
      }
    }.withLoggingDisabled();
  }

  /** A worker calls this before it reads the store. */
  void run(Runnable beforeEachCommit) {
    if (stores != null && context != null) {
      stores.of(context.taskId().partition()).activate();
    }
    action = beforeEachCommit;
  }

  @Override
  public void flushCache() {
    if (action == null || context == null) {
      return;
    }
    // A changelog takes its timestamps from the record being handled, and now there is none.
    ProcessorRecordContext outer = context.recordContext();
    context.setRecordContext(
        new ProcessorRecordContext(
            context.currentSystemTimeMs(), -1, -1, null, new RecordHeaders()));
    try {
      action.run();
      if (stores != null) {
        stores.of(context.taskId().partition()).stamp(context);
      }
    } finally {
      context.setRecordContext(outer);
    }
  }

  @Override
  public void init(StateStoreContext storeContext, StateStore root) {
    context = (InternalProcessorContext<?, ?>) storeContext;
    storeContext.register(root, (key, value) -> {});
  }

  /** The task is being dropped, and what its tables held must not reach its successor's store. */
  @Override
  public void clearCache() {
    action = null;
  }

  @Override
  public void close() {
    action = null;
    context = null;
  }

  @Override
  public boolean isOpen() {
    return context != null;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean persistent() {
    return false;
  }

  @Override
  public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
    return false;
  }
}
