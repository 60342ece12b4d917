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
 * <p>It is our one use of Streams' internal types. Should a later Streams not call it, {@link
 * CommitLoop#requireWritten} stops the commit.
 */
final class BeforeCommit implements StateStore, CachedStateStore<Void, Void> {
  private final String name;
  private @Nullable InternalProcessorContext<?, ?> context;
  private @Nullable Runnable action;

  private BeforeCommit(String name) {
    this.name = name;
  }

  static String nameIn(String stage) {
    return stage + "-before-commit";
  }

  static StoreBuilder<BeforeCommit> builder(String stage) {
    return new AbstractStoreBuilder<Void, Void, BeforeCommit>(
        nameIn(stage), null, null, Time.SYSTEM) {
      @Override
      public BeforeCommit build() {
        return new BeforeCommit(name());
      }
    }.withLoggingDisabled();
  }

  void run(Runnable beforeEachCommit) {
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
