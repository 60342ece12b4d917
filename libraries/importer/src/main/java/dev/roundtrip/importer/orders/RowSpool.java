package dev.roundtrip.importer.orders;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file's entries, gathered by order. An order's rows may lie anywhere in the file, so they wait
 * on disk, each pointing back to the one before it, and memory holds only where each order's last
 * one is. The disk file holds addresses, so it is private, and on Unix has no name.
 */
final class RowSpool implements AutoCloseable {
  private record Link(long offset, int length, int entries) {}

  private static final Link NONE = new Link(0, 0, 0);

  private final Map<String, Link> lastByOrder = new LinkedHashMap<>();
  private final FileChannel file;
  private final DataOutputStream out;
  private long size;

  RowSpool() {
    try {
      file = FileChannel.open(Files.createTempFile("roundtrip", ""), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failed(e);
    }
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
  }

  /** Returns how many entries the order now has. */
  int add(String orderId, OrderRow entry) {
    Link previous = lastByOrder.getOrDefault(orderId, NONE);
    byte[] json = Json.bytes(entry);
    try {
      out.writeLong(previous.offset());
      out.writeInt(previous.length());
      out.write(json);
    } catch (IOException e) {
      throw failed(e);
    }
    Link link = new Link(size, Long.BYTES + Integer.BYTES + json.length, previous.entries() + 1);
    lastByOrder.put(orderId, link);
    size += link.length();
    return link.entries();
  }

  /** In the order of their first rows. */
  Set<String> orderIds() {
    return lastByOrder.keySet();
  }

  List<OrderRow> entriesOf(String orderId) {
    ArrayDeque<OrderRow> entries = new ArrayDeque<>();
    try {
      out.flush();
      for (Link link = lastByOrder.getOrDefault(orderId, NONE); link.entries() > 0; ) {
        ByteBuffer bytes = read(link);
        link = new Link(bytes.getLong(), bytes.getInt(), link.entries() - 1);
        byte[] json = new byte[bytes.remaining()];
        bytes.get(json);
        entries.addFirst(Json.read(json, OrderRow.class));
      }
    } catch (IOException e) {
      throw failed(e);
    }
    return List.copyOf(entries);
  }

  private ByteBuffer read(Link link) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(link.length());
    while (bytes.hasRemaining()) {
      if (file.read(bytes, link.offset() + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  private static BadInputException failed(IOException cause) {
    return new BadInputException(
        "The temporary folder %s cannot hold the file's rows: %s."
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()));
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failed(e);
    }
  }
}
