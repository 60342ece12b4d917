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

  private final Topic<V> topic;
  private final SchemaRegistry registry;
  private final DatumWriter<IndexedRecord> writer;
  private final Map<Integer, DatumReader<IndexedRecord>> readers = new ConcurrentHashMap<>();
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
   * @throws UnknownSchemaException if their schema cannot be had now
   */
  public V decode(byte[] bytes) {
    DatumReader<IndexedRecord> reader = readers.computeIfAbsent(schemaId(bytes), this::readerOf);
    BinaryDecoder decoder =
        DecoderFactory.get().binaryDecoder(bytes, PREFIX_BYTES, bytes.length - PREFIX_BYTES, null);
    try {
      V value = topic.codec().fromAvro(reader.read(null, decoder));
      if (decoder.isEnd()) {
        return value;
      }
    } catch (IOException | RuntimeException e) {
      throw new CorruptRecordException(
          "the bytes do not fit their schema (" + e.getClass().getSimpleName() + ")");
    }
    throw new CorruptRecordException("bytes follow the end of the record");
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
  private DatumReader<IndexedRecord> readerOf(int id) {
    Schema written = registry.schemaOf(id);
    if (!written.getFullName().equals(topic.codec().schema().getFullName())) {
      throw new CorruptRecordException("schema " + id + " does not belong on " + topic.name());
    }
    try {
      return MODEL
          .getFastReaderBuilder()
          .createDatumReader(written, topic.codec().readerFor(written));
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
