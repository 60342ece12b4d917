package dev.roundtrip.runtime.kafka;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;

/** Keeps the stores' memory within one bound, however much history they hold. */
public final class StoreTuning implements RocksDBConfigSetter {
  private static final long WRITE_BUFFER_BYTES = 8L * 1024 * 1024;
  private static final Cache BLOCKS = sharedCache();

  private static Cache sharedCache() {
    RocksDB.loadLibrary();
    return new LRUCache(64L * 1024 * 1024);
  }

  @Override
  public void setConfig(String store, Options options, Map<String, Object> config) {
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(BLOCKS).setCacheIndexAndFilterBlocks(true).setBlockSize(16 * 1024);
    // A whole file's filter would outgrow the cache, and then be read again for every new order.
    table.setIndexType(IndexType.kTwoLevelIndexSearch).setPartitionFilters(true);
    options.setTableFormatConfig(table);
    // Every new order starts with a miss, so the oldest files need their filters too.
    options.setOptimizeFiltersForHits(false);
    options.setWriteBufferSize(WRITE_BUFFER_BYTES);
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
  }

  @Override
  public void close(String store, Options options) {}
}
