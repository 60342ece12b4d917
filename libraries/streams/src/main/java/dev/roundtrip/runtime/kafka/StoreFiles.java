package dev.roundtrip.runtime.kafka;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** The folder of a store that is closed. */
record StoreFiles(Path folder) {
  static {
    RocksDB.loadLibrary();
  }

  boolean exist() {
    return Files.exists(folder);
  }

  /**
   * Reads one value, and changes nothing.
   *
   * @param verify whether to read every block as well, and check its checksum
   * @throws RocksDBException if the files are damaged
   */
  byte @Nullable [] read(byte[] key, boolean verify) throws RocksDBException {
    List<ColumnFamilyHandle> handles = new ArrayList<>();
    try (Options options = new Options();
        DBOptions database = new DBOptions();
        ColumnFamilyOptions family = new ColumnFamilyOptions()) {
      List<ColumnFamilyDescriptor> families =
          RocksDB.listColumnFamilies(options, folder.toString()).stream()
              .map(name -> new ColumnFamilyDescriptor(name, family))
              .toList();
      if (families.isEmpty()) {
        throw new RocksDBException("its manifest cannot be read");
      }
      try (RocksDB db = RocksDB.openReadOnly(database, folder.toString(), families, handles)) {
        try {
          if (verify) {
            db.verifyChecksum();
          }
          return db.get(key);
        } finally {
          handles.forEach(ColumnFamilyHandle::close);
        }
      }
    }
  }

  void delete() {
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
