package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Formats;
import dev.roundtrip.topics.FinishedFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable values of one {@link StoredType} by key, in one part of a partition's store. All of a
 * service's tables share that store, because each changelog that a transaction touches adds a sync.
 *
 * <p>A value is written once for each commit, however often it changed. Recent values are also kept
 * as objects, within a fixed budget.
 */
public final class StateTable<V> {
  private static final int USUAL_RECENT_BYTES = 4 * 1024 * 1024;
  private static final int BYTES_PER_ENTRY = 100;
  private static final int PAGE = 256;

  private record Recent<V>(V value, int bytes) {}

  /** A value that the store has yet to get; null deletes. */
  private record Change<V>(@Nullable V value, boolean keep, boolean idle) {}

  private final TableStore store;
  private final String name;
  private final String prefix;
  private final StoredType<V> type;
  private final FinishedFormat finished;
  private final Consumer<NewerFormatException> stall;
  private final Runnable onWrite;
  private final Map<String, Recent<V>> recent = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, Change<V>> changes = new LinkedHashMap<>();
  private long recentBytes;
  private int maxRecentBytes = USUAL_RECENT_BYTES;
  private int sharedAmong = 1;

  StateTable(
      TableStore store,
      StoredType<V> type,
      FinishedFormat finished,
      Consumer<NewerFormatException> stall,
      Runnable onWrite) {
    this.store = store;
    this.name = type.name();
    this.prefix = name + '/';
    this.type = type;
    this.finished = finished;
    this.stall = stall;
    this.onWrite = onWrite;
  }

  /** Sets the budget for recent values, where the usual one would not hold those in use. */
  public StateTable<V> keeping(int bytes) {
    maxRecentBytes = bytes;
    return this;
  }

  /** For a rebuild, which has all partitions open at once. */
  void shareBudgetAmong(int partitions) {
    sharedAmong = partitions;
  }

  public Optional<V> get(String key) {
    Change<V> change = changes.get(key);
    if (change != null) {
      return Optional.ofNullable(change.value());
    }
    Recent<V> known = recent.get(key);
    if (known != null) {
      return Optional.of(known.value());
    }
    byte[] json = store.get(prefix + key);
    return json == null ? Optional.empty() : Optional.of(remember(key, read(json), json));
  }

  /** Writes a value that will be read again soon. */
  public void put(String key, V value) {
    change(key, value, true);
  }

  /** Writes a value that may never be read again. */
  public void putAway(String key, V value) {
    change(key, value, false);
  }

  public void delete(String key) {
    change(key, null, false);
  }

  /**
   * Up to {@code limit} entries whose keys start with {@code start} and sort after {@code after}.
   */
  public List<Map.Entry<String, V>> scan(String start, @Nullable String after, int limit) {
    writeChanges();
    List<Map.Entry<String, V>> found = new ArrayList<>();
    String from = after != null && Keys.ORDER.compare(after, start) > 0 ? after : start;
    // The store sorts by UTF-8 bytes, in which the last code point comes last.
    String to =
        start.isEmpty()
            ? name + '0'
            : prefix + start + Character.toString(Character.MAX_CODE_POINT);
    if (Keys.ORDER.compare(prefix + from, to) > 0) {
      return found;
    }
    try (var entries = store.range(prefix + from, to)) {
      while (found.size() < limit && entries.hasNext()) {
        var entry = entries.next();
        String key = entry.key.substring(prefix.length());
        if (!key.equals(after)) {
          found.add(Map.entry(key, read(entry.value)));
        }
      }
    }
    return found;
  }

  /** Passes every entry, with a page in memory at a time. The action may change the table. */
  public void forEach(BiConsumer<String, V> action) {
    entries().forEach(entry -> action.accept(entry.getKey(), entry.getValue()));
  }

  /** All entries in the order of their keys, read a page at a time. */
  public Stream<Map.Entry<String, V>> entries() {
    return Stream.iterate(
            scan("", null, PAGE),
            page -> !page.isEmpty(),
            page -> scan("", page.get(page.size() - 1).getKey(), PAGE))
        .flatMap(List::stream);
  }

  private void change(String key, @Nullable V value, boolean keep) {
    changes.put(key, new Change<>(value, keep, false));
    onWrite.run();
  }

  boolean written() {
    return changes.isEmpty();
  }

  void writeChanges() {
    changes.forEach(this::write);
    changes.clear();
  }

  /** Writes the values that have not changed since this was last called. */
  void writeIdleChanges() {
    for (var entries = changes.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<String, Change<V>> entry = entries.next();
      Change<V> change = entry.getValue();
      if (change.idle()) {
        write(entry.getKey(), change);
        entries.remove();
      } else {
        entry.setValue(new Change<>(change.value(), change.keep(), true));
      }
    }
  }

  private void write(String key, Change<V> change) {
    V value = change.value();
    byte[] json = value == null ? null : bytesOf(value);
    store.put(prefix + key, json);
    if (value != null && json != null && change.keep()) {
      remember(key, value, json);
    } else {
      evict(key);
    }
  }

  private byte[] bytesOf(V value) {
    // Another service may have heard a moment sooner that the upgrade is finished, and acted on it.
    if (finished.get() < Formats.CURRENT && type.formatNeededBy(value) > finished.get()) {
      finished.refresh();
    }
    return type.write(value, finished.get());
  }

  private V read(byte[] stored) {
    try {
      return type.read(stored);
    } catch (NewerFormatException e) {
      stall.accept(e);
      throw e;
    }
  }

  private V remember(String key, V value, byte[] json) {
    Recent<V> entry = new Recent<>(value, json.length + BYTES_PER_ENTRY);
    Recent<V> replaced = recent.put(key, entry);
    recentBytes += entry.bytes() - (replaced == null ? 0 : replaced.bytes());
    while (recentBytes > maxRecentBytes / sharedAmong) {
      evict(recent.keySet().iterator().next());
    }
    return value;
  }

  /**
   * Stops keeping a value as an object. Kept longer, it would only burden the garbage collector.
   */
  public void forget(String key) {
    changes.computeIfPresent(key, (same, change) -> new Change<>(change.value(), false, false));
    evict(key);
  }

  private void evict(String key) {
    Recent<V> gone = recent.remove(key);
    recentBytes -= gone == null ? 0 : gone.bytes();
  }
}
