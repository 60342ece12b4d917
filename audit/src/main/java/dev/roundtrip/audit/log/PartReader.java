package dev.roundtrip.audit.log;

import dev.roundtrip.schemas.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** Reads one of an archive's files, and gives back its records as they were in Kafka. */
public final class PartReader implements AutoCloseable {
  private final Manifest.Part part;
  private final DataFileStream<Object> file;
  private final Schema schema;
  private final int schemaId;
  private byte[] block = new byte[0];
  private BinaryDecoder rows = DecoderFactory.get().binaryDecoder(block, null);

  /** Each value is given {@code schemaId} in its prefix. */
  PartReader(Path folder, Manifest.Part part, int schemaId) {
    this.part = part;
    this.schemaId = schemaId;
    try {
      file =
          new DataFileStream<>(
              Files.newInputStream(folder.resolve(part.name())), new GenericDatumReader<>());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    schema = file.getSchema().getField("value").schema();
  }

  Schema valueSchema() {
    return schema;
  }

  /** The next record, or null after the last. */
  public @Nullable ConsumerRecord<String, byte[]> next() {
    try {
      if (rows.isEnd()) {
        if (!file.hasNext()) {
          return null;
        }
        ByteBuffer next = file.nextBlock();
        block = new byte[next.remaining()];
        next.get(block);
        rows = DecoderFactory.get().binaryDecoder(block, rows);
      }
      int partition = rows.readInt();
      long offset = rows.readLong();
      long timestamp = rows.readLong();
      String key = rows.readString();
      return new ConsumerRecord<>(
          part.topic(),
          partition,
          offset,
          timestamp,
          TimestampType.CREATE_TIME,
          ConsumerRecord.NULL_SIZE,
          ConsumerRecord.NULL_SIZE,
          key,
          value(),
          new RecordHeaders(),
          Optional.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Cuts the value out as it is, and gives it back its prefix. */
  private byte[] value() throws IOException {
    if (part.schemaId() == Manifest.UNREADABLE) {
      byte[] whole = new byte[rows.readInt()];
      rows.readFixed(whole);
      return whole;
    }
    int start = position();
    GenericDatumReader.skip(schema, rows);
    int length = position() - start;
    byte[] whole = new byte[WireFormat.PREFIX_BYTES + length];
    ByteBuffer.wrap(whole).put((byte) 0).putInt(schemaId).put(block, start, length);
    return whole;
  }

  private int position() throws IOException {
    return block.length - rows.inputStream().available();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
