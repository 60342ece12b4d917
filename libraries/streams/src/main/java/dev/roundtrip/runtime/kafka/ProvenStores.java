package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;

/** Makes one stage's {@link ProvenStore}s, and knows which are open. */
final class ProvenStores implements KeyValueBytesStoreSupplier {
  final Changelog changelog;
  final Map<Integer, ProvenStore> open = new ConcurrentHashMap<>();

  /** Streams opens each store twice at a start, and one pass over its blocks is enough. */
  final Set<Integer> verifiedAtStart = ConcurrentHashMap.newKeySet();

  private final String name;

  ProvenStores(String name, Changelog changelog) {
    this.name = name;
    this.changelog = changelog;
  }

  ProvenStore of(int partition) {
    return requireNonNull(open.get(partition));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public KeyValueStore<Bytes, byte[]> get() {
    return new ProvenStore(this);
  }

  @Override
  public String metricsScope() {
    return "rocksdb";
  }
}
