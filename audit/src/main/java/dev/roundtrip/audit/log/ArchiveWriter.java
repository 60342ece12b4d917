package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Topic;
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

/** Copies a history into standard Avro container files. Each value keeps its very bytes. */
public final class ArchiveWriter {
  /** What was written. Whoever keeps {@code digest} can tell later whether anything has changed. */
  public record Receipt(String digest, long records, int files, Instant takenAt) {}

  private static final class Container {
    final String topic;
    final int schemaId;
    final DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
    long records;

    Container(String topic, int schemaId) {
      this.topic = topic;
      this.schemaId = schemaId;
    }
  }

  private final History history;
  private final Path folder;
  private final Decoder decoder;
  private final Map<String, Container> containers = new TreeMap<>();

  private ArchiveWriter(History history, Path folder) {
    this.history = history;
    this.folder = folder;
    this.decoder = new Decoder(history.schemas());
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
      return new ArchiveWriter(history, folder).write(progress);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException("The archive cannot be written to %s (%s).".formatted(folder, e));
    }
  }

  private Receipt write(ScanProgress progress) throws IOException {
    try {
      history.read(progress, this::append);
    } finally {
      for (Container container : containers.values()) {
        container.file.close();
      }
    }
    List<Manifest.Part> parts = new ArrayList<>();
    for (var named : containers.entrySet()) {
      Container each = named.getValue();
      parts.add(
          new Manifest.Part(
              named.getKey(),
              each.topic,
              each.schemaId,
              each.records,
              Manifest.sha256(folder.resolve(named.getKey()))));
    }
    Path manifest = folder.resolve(Manifest.NAME);
    Json.MAPPER
        .writerWithDefaultPrettyPrinter()
        .writeValue(manifest.toFile(), new Manifest(history.cut(), parts));
    String digest = Manifest.sha256(manifest);
    Files.writeString(folder.resolve(Manifest.DIGEST_NAME), digest + "  " + Manifest.NAME + "\n");
    return new Receipt(
        digest,
        parts.stream().mapToLong(Manifest.Part::records).sum(),
        parts.size(),
        history.cut().takenAt());
  }

  private void append(ConsumerRecord<String, byte[]> record) {
    byte[] value = requireNonNullElse(record.value(), new byte[0]);
    try {
      Container container = containerFor(record.topic(), value);
      ByteArrayOutputStream row = new ByteArrayOutputStream(value.length + 64);
      Encoder fields = EncoderFactory.get().directBinaryEncoder(row, null);
      fields.writeInt(record.partition());
      fields.writeLong(record.offset());
      fields.writeLong(record.timestamp());
      fields.writeString(requireNonNullElse(record.key(), ""));
      if (container.schemaId == Manifest.UNREADABLE) {
        fields.writeBytes(value);
      } else {
        row.write(value, WireFormat.PREFIX_BYTES, value.length - WireFormat.PREFIX_BYTES);
      }
      container.file.appendEncoded(ByteBuffer.wrap(row.toByteArray()));
      container.records++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Container containerFor(String topicName, byte[] value) throws IOException {
    Topic<?> topic = history.cut().topic(topicName);
    int id = schemaIdOf(topic, value);
    String name = topic.name() + "-" + (id == Manifest.UNREADABLE ? "unreadable" : id) + ".avro";
    Container container = containers.get(name);
    if (container == null) {
      container = new Container(topicName, id);
      container
          .file
          .setCodec(CodecFactory.deflateCodec(1))
          .create(rowSchema(id), folder.resolve(name).toFile());
      containers.put(name, container);
    }
    return container;
  }

  private int schemaIdOf(Topic<?> topic, byte[] value) {
    try {
      decoder.decode(topic, value);
      return WireFormat.schemaId(value);
    } catch (CorruptRecordException e) {
      return Manifest.UNREADABLE;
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
        .type(
            id == Manifest.UNREADABLE
                ? Schema.create(Schema.Type.BYTES)
                : history.schemas().schemaOf(id))
        .noDefault()
        .endRecord();
  }
}
