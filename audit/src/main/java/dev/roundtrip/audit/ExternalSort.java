package dev.roundtrip.audit;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Sorts more records than fit in memory: they go to a temporary file in sorted runs, which reading
 * merges. A few records never touch the disk. Records with one key are ordered by their bytes, so
 * the result does not depend on the order of adding.
 */
final class ExternalSort implements Iterable<ExternalSort.Item>, AutoCloseable {
  private static final int RUN_BYTES = 24 * 1024 * 1024;
  private static final int BLOCK_BYTES = 64 * 1024;
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final int OBJECT_BYTES = 48;

  @SuppressWarnings("ArrayRecordComponent") // Items are ordered, never tested for equality.
  record Item(long key, byte[] bytes) implements Comparable<Item> {
    @Override
    public int compareTo(Item other) {
      return key != other.key ? Long.compare(key, other.key) : Arrays.compare(bytes, other.bytes);
    }
  }

  private record Block(long position, int length) {}

  private record Head(Item item, Iterator<Item> rest) {}

  private final int runBytes;
  private final List<List<Block>> runs = new ArrayList<>();
  private final List<Item> recent = new ArrayList<>();
  private long recentBytes;
  private long size;
  private @Nullable FileChannel file;

  ExternalSort() {
    this(RUN_BYTES);
  }

  ExternalSort(int runBytes) {
    this.runBytes = runBytes;
  }

  synchronized void add(long key, byte[] bytes) {
    recent.add(new Item(key, bytes));
    size++;
    recentBytes += bytes.length + OBJECT_BYTES;
    if (recentBytes > runBytes) {
      try {
        writeRun();
      } catch (IOException e) {
        throw new BadInputException(
            "The audit cannot write its working file in %s (%s). Make room, or choose another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR."
                .formatted(System.getProperty("java.io.tmpdir"), e));
      }
    }
  }

  synchronized long size() {
    return size;
  }

  private void writeRun() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("roundtrip-audit", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    Collections.sort(recent);
    List<Block> run = new ArrayList<>();
    for (int from = 0, to = 0; from < recent.size(); from = to) {
      int length = 0;
      while (to < recent.size() && length < BLOCK_BYTES) {
        length += HEADER_BYTES + recent.get(to++).bytes().length;
      }
      byte[] plain = new byte[length];
      ByteBuffer block = ByteBuffer.wrap(plain);
      recent
          .subList(from, to)
          .forEach(item -> block.putLong(item.key()).putInt(item.bytes().length).put(item.bytes()));
      ByteBuffer packed = ByteBuffer.wrap(Snappy.compress(plain));
      run.add(new Block(file.position(), packed.remaining()));
      while (packed.hasRemaining()) {
        file.write(packed);
      }
    }
    runs.add(run);
    recent.clear();
    recentBytes = 0;
  }

  /** In order of key. Several readers may be at work at once, when the adding is over. */
  @Override
  public synchronized Iterator<Item> iterator() {
    Collections.sort(recent);
    PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::item));
    Consumer<Iterator<Item>> advance =
        run -> {
          if (run.hasNext()) {
            heads.add(new Head(run.next(), run));
          }
        };
    advance.accept(List.copyOf(recent).iterator());
    runs.forEach(run -> advance.accept(run.stream().flatMap(this::read).iterator()));
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return !heads.isEmpty();
      }

      @Override
      public Item next() {
        Head first = heads.remove();
        advance.accept(first.rest());
        return first.item();
      }
    };
  }

  private Stream<Item> read(Block block) {
    try {
      byte[] packed = new byte[block.length()];
      if (requireNonNull(file).read(ByteBuffer.wrap(packed), block.position()) != packed.length) {
        throw new java.io.EOFException("the audit's working file is cut short");
      }
      Stream.Builder<Item> items = Stream.builder();
      for (ByteBuffer plain = ByteBuffer.wrap(Snappy.uncompress(packed)); plain.hasRemaining(); ) {
        Item item = new Item(plain.getLong(), new byte[plain.getInt()]);
        plain.get(item.bytes());
        items.add(item);
      }
      return items.build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads back values that were added as JSON. */
  <T> Iterable<T> as(Class<T> type) {
    return () ->
        java.util.stream.StreamSupport.stream(spliterator(), false)
            .map(item -> Json.read(item.bytes(), type))
            .iterator();
  }

  @Override
  public synchronized void close() {
    recent.clear();
    runs.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
