package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Copies records into standard Avro container files. Each value keeps its very bytes. */
public final class ArchiveWriter implements AutoCloseable {
  /** What was written. Whoever keeps {@code digest} can tell later whether anything has changed. */
  public record Receipt(String digest, long records, int files, Instant takenAt) {}

  private static final class Container {
    final String name;
    final DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
    long records;

    Container(String name) {
      this.name = name;
    }
  }

  private final Path folder;
  private final Topic<?> topic;
  private final String topicName;
  private final Decoder decoder;
  private final CodecFactory codec;
  private final String suffix;
  private final Map<Integer, Container> bySchemaId = new TreeMap<>();
  private final ByteArrayOutputStream row = new ByteArrayOutputStream();
  private final Encoder fields = EncoderFactory.get().binaryEncoder(row, null);

  /**
   * Writes one topic's records, in a file for each schema.
   *
   * @param topicName with the cut's prefix
   * @param suffix follows the topic and the schema's id in each file's name
   */
  public ArchiveWriter(
      Path folder, Cut cut, String topicName, Decoder decoder, CodecFactory codec, String suffix) {
    this.folder = folder;
    this.topic = cut.topic(topicName);
    this.topicName = topicName;
    this.decoder = decoder;
    this.codec = codec;
    this.suffix = suffix;
  }

  /** The folder must be new or empty. The manifest comes last, so half an export is no archive. */
  public static Receipt export(History history, Path folder, ScanProgress progress) {
    try {
      try (Stream<Path> present = Files.list(Files.createDirectories(folder))) {
        if (present.findAny().isPresent()) {
          throw new BadInputException(
              folder + " is not empty. Name a new folder. Nothing was written.");
        }
      }
      List<Manifest.Part> parts = write(history, folder, progress);
      return new Receipt(
          new Manifest(null, history.cut(), parts, null).writeTo(folder),
          parts.stream().mapToLong(Manifest.Part::records).sum(),
          parts.size(),
          history.cut().takenAt());
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException("The archive cannot be written to %s (%s).".formatted(folder, e));
    }
  }

  private static List<Manifest.Part> write(History history, Path folder, ScanProgress progress)
      throws IOException {
    Decoder decoder = new Decoder(history.schemas());
    CodecFactory deflate = CodecFactory.deflateCodec(1);
    Map<String, ArchiveWriter> writers = new TreeMap<>();
    try {
      history.read(
          progress,
          record -> {
            ArchiveWriter writer =
                writers.computeIfAbsent(
                    record.topic(),
                    name -> new ArchiveWriter(folder, history.cut(), name, decoder, deflate, ""));
            try {
              writer.append(record);
            } catch (UnknownSchemaException e) {
              // An audit of Kafka would not wait for the schema either.
              writer.append(record, Manifest.UNREADABLE);
            }
          });
      List<Manifest.Part> parts = new ArrayList<>();
      for (ArchiveWriter writer : writers.values()) {
        parts.addAll(writer.finish());
      }
      return parts;
    } finally {
      for (ArchiveWriter writer : writers.values()) {
        writer.close();
      }
    }
  }

  /**
   * Adds the record to its schema's file, or to the file for values that fit no schema.
   *
   * @throws UnknownSchemaException if its schema cannot be had now
   */
  public void append(ConsumerRecord<String, byte[]> record) {
    append(record, decoder.schemaIdOf(topic, valueOf(record)).orElse(Manifest.UNREADABLE));
  }

  private void append(ConsumerRecord<String, byte[]> record, int schemaId) {
    byte[] value = valueOf(record);
    try {
      row.reset();
      fields.writeInt(record.partition());
      fields.writeLong(record.offset());
      fields.writeLong(record.timestamp());
      fields.writeString(requireNonNullElse(record.key(), ""));
      if (schemaId == Manifest.UNREADABLE) {
        fields.writeBytes(value);
      } else {
        fields.writeFixed(value, WireFormat.PREFIX_BYTES, value.length - WireFormat.PREFIX_BYTES);
      }
      fields.flush();
      Container container = containerFor(schemaId);
      container.file.appendEncoded(ByteBuffer.wrap(row.toByteArray()));
      container.records++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] valueOf(ConsumerRecord<String, byte[]> record) {
    return requireNonNullElse(record.value(), new byte[0]);
  }

  private Container containerFor(int id) throws IOException {
    Container container = bySchemaId.get(id);
    if (container == null) {
      String schema = id == Manifest.UNREADABLE ? "unreadable" : Integer.toString(id);
      container = new Container(topic.name() + "-" + schema + suffix + ".avro");
      container.file.setCodec(codec).create(rowSchema(id), folder.resolve(container.name).toFile());
      bySchemaId.put(id, container);
    }
    return container;
  }

  /** Puts the files on the disk for good, and lists them. */
  public List<Manifest.Part> finish() throws IOException {
    List<Manifest.Part> parts = new ArrayList<>();
    for (var schema : bySchemaId.entrySet()) {
      Container each = schema.getValue();
      each.file.fSync();
      each.file.close();
      String sha256 = Manifest.sha256(folder.resolve(each.name));
      parts.add(new Manifest.Part(each.name, topicName, schema.getKey(), each.records, sha256));
    }
    return parts;
  }

  @Override
  public void close() throws IOException {
    for (Container container : bySchemaId.values()) {
      container.file.close();
    }
  }

  private Schema rowSchema(int id) {
    return SchemaBuilder.record("dev.roundtrip.archive.Record")
        .fields()
        .requiredInt("partition")
        .requiredLong("offset")
        .requiredLong("timestamp")
        .requiredString("key")
        .name("value")
        .type(id == Manifest.UNREADABLE ? Schema.create(Schema.Type.BYTES) : decoder.schemaOf(id))
        .noDefault()
        .endRecord();
  }
}
