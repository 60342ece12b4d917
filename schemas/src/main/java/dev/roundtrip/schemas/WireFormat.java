package dev.roundtrip.schemas;

import dev.roundtrip.avro.Envelope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Confluent's wire format: a zero byte, the schema's id in four bytes, then Avro binary. Safe to
 * share between threads.
 */
public final class WireFormat<V> implements Serde<V> {
  public static final int PREFIX_BYTES = 5;

  /** No release writes a larger value. Compression lets one past Kafka's own limit. */
  public static final int MAX_BYTES = 8 * 1024 * 1024;

  private static final ThreadLocal<@Nullable BinaryEncoder> ENCODER = new ThreadLocal<>();
  private static final SpecificData MODEL = new SpecificData(WireFormat.class.getClassLoader());

  static {
    MODEL.addLogicalTypeConversion(new TimeConversions.TimestampMillisConversion());
    MODEL.setFastReaderEnabled(true);
    MODEL.setCustomCoders(true);
    // Avro builds generated classes only from packages that it is told to trust.
    var trusted = ClassSecurityValidator.getGlobal();
    ClassSecurityValidator.setGlobal(
        type ->
            type.getPackageName().equals(Envelope.class.getPackageName())
                || trusted.isTrusted(type));
  }

  /** How to read what was written with one schema, and whether a newer release brought it. */
  private record Reader(Schema written, boolean newer, DatumReader<IndexedRecord> avro) {}

  private final Topic<V> topic;
  private final SchemaRegistry registry;
  private final DatumWriter<IndexedRecord> writer;
  private final Map<Integer, Reader> readers = new ConcurrentHashMap<>();
  private volatile int writtenId = -1;

  public WireFormat(Topic<V> topic, SchemaRegistry registry) {
    this.topic = topic;
    this.registry = registry;
    this.writer = new SpecificDatumWriter<>(topic.codec().schema(), MODEL);
  }

  public byte[] encode(V value) {
    if (writtenId < 0) {
      writtenId = registry.idOf(topic);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    // Buffered, because the stream takes a lock for every write.
    BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, ENCODER.get());
    ENCODER.set(encoder);
    try {
      encoder.writeFixed(ByteBuffer.allocate(PREFIX_BYTES).put((byte) 0).putInt(writtenId).array());
      writer.write(topic.codec().toAvro(value), encoder);
      encoder.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Reads one record's value.
   *
   * @throws CorruptRecordException if no release could have written these bytes to this topic
   * @throws UnknownSchemaException if their schema cannot be had now, or only a newer release can
   *     understand them
   */
  public V decode(byte[] bytes) {
    int id = schemaId(bytes);
    if (bytes.length > MAX_BYTES) {
      throw new CorruptRecordException("the value is larger than any that a release writes");
    }
    Reader reader = readers.get(id);
    if (reader == null) {
      // Outside the map's lock, because a lookup can take seconds.
      reader = readerOf(id);
      readers.put(id, reader);
    }
    try {
      return read(reader, bytes);
    } catch (CorruptRecordException e) {
      if (reader.newer() && fits(reader.written(), bytes)) {
        throw new UnknownSchemaException(
            id,
            "is a newer release's, and so is a record on %s: %s. Upgrade this service"
                .formatted(topic.name(), e.getMessage()));
      }
      throw e;
    }
  }

  private V read(Reader reader, byte[] bytes) {
    BinaryDecoder decoder = decoderOf(bytes);
    try {
      V value = topic.codec().fromAvro(reader.avro().read(null, decoder));
      if (decoder.isEnd()) {
        return value;
      }
    } catch (CorruptRecordException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new CorruptRecordException(
          "the bytes do not fit their schema (" + e.getClass().getSimpleName() + ")");
    }
    throw new CorruptRecordException("bytes follow the end of the record");
  }

  /** Whether the bytes are one whole record of the schema, whatever they mean. */
  public static boolean fits(Schema written, byte[] bytes) {
    BinaryDecoder decoder = decoderOf(bytes);
    try {
      GenericDatumReader.skip(written, decoder);
      return decoder.isEnd();
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }

  private static BinaryDecoder decoderOf(byte[] bytes) {
    return DecoderFactory.get()
        .binaryDecoder(bytes, PREFIX_BYTES, bytes.length - PREFIX_BYTES, null);
  }

  /** The id in a value's prefix. */
  public static int schemaId(byte[] bytes) {
    int id = bytes.length < PREFIX_BYTES || bytes[0] != 0 ? 0 : ByteBuffer.wrap(bytes).getInt(1);
    if (id <= 0) {
      throw new CorruptRecordException("the value does not start with a zero byte and a schema id");
    }
    return id;
  }

  @SuppressWarnings("unchecked") // Avro's factory is raw; every schema here is a record.
  private Reader readerOf(int id) {
    Schema written = registry.schemaOf(id);
    if (!written.getFullName().equals(topic.codec().schema().getFullName())) {
      throw new CorruptRecordException("schema " + id + " does not belong on " + topic.name());
    }
    try {
      return new Reader(
          written,
          registry.isNewer(id, written),
          MODEL
              .getFastReaderBuilder()
              .createDatumReader(written, topic.codec().readerFor(written)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Serializer<V> serializer() {
    return (name, value) -> value == null ? null : encode(value);
  }

  @Override
  public Deserializer<V> deserializer() {
    return (name, bytes) -> bytes == null ? null : decode(bytes);
  }
}
