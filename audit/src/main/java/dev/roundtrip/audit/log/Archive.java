package dev.roundtrip.audit.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A history that {@link ArchiveWriter} has exported. Reading it needs no Kafka. */
public final class Archive implements History, SchemaRegistry {
  private final Path folder;
  private final Manifest manifest;
  private final String digest;
  private final List<String> alterations = new ArrayList<>();

  private Archive(Path folder, @Nullable String keptDigest) throws IOException {
    this.folder = folder;
    digest = Manifest.sha256(folder.resolve(Manifest.NAME));
    String expected =
        keptDigest != null
            ? keptDigest
            : Files.readString(folder.resolve(Manifest.DIGEST_NAME)).split(" ", 2)[0];
    if (!digest.equalsIgnoreCase(expected.strip())) {
      alterations.add("%s has the digest %s, not %s.".formatted(Manifest.NAME, digest, expected));
      manifest = new Manifest(new Cut(Instant.EPOCH, "", List.of()), List.of());
      return;
    }
    JsonNode json = Json.MAPPER.readTree(folder.resolve(Manifest.NAME).toFile());
    int format = json.path("format").asInt(Formats.FIRST);
    if (format > Formats.CURRENT) {
      throw new UnreadableLogException(Formats.tooNew("The archive " + folder, format));
    }
    manifest = Json.MAPPER.treeToValue(json, Manifest.class);
    for (Manifest.Part part : manifest.files()) {
      Path file = folder.resolve(part.name());
      if (!Files.isRegularFile(file)) {
        alterations.add(part.name() + " is missing.");
      } else if (!Manifest.sha256(file).equals(part.sha256())) {
        alterations.add(part.name() + " has changed since it was exported.");
      }
    }
  }

  /**
   * Checks every file against the manifest, and the manifest against the digest.
   *
   * @param keptDigest as the export gave it; without it, the folder's own copy is trusted
   */
  public static Archive open(Path folder, @Nullable String keptDigest) {
    try {
      return new Archive(folder, keptDigest);
    } catch (IOException e) {
      throw new BadInputException(
          "%s is not a whole archive: it needs the %s and %s that audit export wrote."
              .formatted(folder, Manifest.NAME, Manifest.DIGEST_NAME));
    }
  }

  public String digest() {
    return digest;
  }

  @Override
  public Cut cut() {
    return manifest.cut();
  }

  @Override
  public List<String> alterations() {
    return List.copyOf(alterations);
  }

  @Override
  public SchemaRegistry schemas() {
    return this;
  }

  @Override
  public int idOf(Topic<?> topic) {
    throw new UnsupportedOperationException("an archive is only read");
  }

  @Override
  public Schema schemaOf(int id) {
    for (Manifest.Part part : manifest.files()) {
      if (part.schemaId() == id) {
        try (var file = open(part)) {
          return valueSchema(file);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    throw new UnknownSchemaException(id, "is not in the archive");
  }

  @Override
  public void read(ScanProgress progress, Consumer<ConsumerRecord<String, byte[]>> reader) {
    long total = manifest.files().stream().mapToLong(Manifest.Part::records).sum();
    long done = 0;
    for (Manifest.Part part : manifest.files()) {
      try (var file = open(part)) {
        while (file.hasNext()) {
          done += file.getBlockCount();
          readBlock(part, valueSchema(file), file.nextBlock(), reader);
          progress.report("Reading", done, total);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Cuts each value out as it is and gives it back its prefix, so it reads as it did in Kafka. */
  private static void readBlock(
      Manifest.Part part,
      Schema schema,
      ByteBuffer block,
      Consumer<ConsumerRecord<String, byte[]>> reader)
      throws IOException {
    byte[] bytes = new byte[block.remaining()];
    block.get(bytes);
    BinaryDecoder rows = DecoderFactory.get().binaryDecoder(bytes, null);
    while (!rows.isEnd()) {
      int partition = rows.readInt();
      long offset = rows.readLong();
      rows.readLong();
      String key = rows.readString();
      ByteBuffer value;
      if (part.schemaId() == Manifest.UNREADABLE) {
        value = rows.readBytes(null);
      } else {
        int start = bytes.length - rows.inputStream().available();
        GenericDatumReader.skip(schema, rows);
        int length = bytes.length - rows.inputStream().available() - start;
        value =
            ByteBuffer.allocate(WireFormat.PREFIX_BYTES + length)
                .put((byte) 0)
                .putInt(part.schemaId())
                .put(bytes, start, length)
                .flip();
      }
      byte[] whole = new byte[value.remaining()];
      value.get(whole);
      reader.accept(new ConsumerRecord<>(part.topic(), partition, offset, key, whole));
    }
  }

  private DataFileStream<Object> open(Manifest.Part part) throws IOException {
    return new DataFileStream<>(
        Files.newInputStream(folder.resolve(part.name())), new GenericDatumReader<>());
  }

  private static Schema valueSchema(DataFileStream<Object> file) {
    return file.getSchema().getField("value").schema();
  }
}
