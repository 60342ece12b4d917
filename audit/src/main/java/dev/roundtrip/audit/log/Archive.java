package dev.roundtrip.audit.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** An export or a backup, whose files {@link ArchiveWriter} wrote. Reading it needs no Kafka. */
public final class Archive implements History, SchemaRegistry {
  private static final int REPORT_EVERY = 10_000;

  private final Path folder;
  private final Manifest manifest;
  private final String digest;
  private final List<String> alterations = new ArrayList<>();

  private Archive(Path folder, @Nullable String keptDigest, ScanProgress progress)
      throws IOException {
    this.folder = folder;
    String expected = keptDigest != null ? keptDigest : Manifest.ownDigest(folder);
    Path manifestFile = Manifest.fileWith(expected, folder);
    digest = Manifest.sha256(manifestFile);
    if (!digest.equalsIgnoreCase(expected.strip())) {
      alterations.add("%s has the digest %s, not %s.".formatted(Manifest.NAME, digest, expected));
      manifest = new Manifest(null, new Cut(Instant.EPOCH, "", List.of()), List.of(), null);
      return;
    }
    JsonNode json = Json.MAPPER.readTree(manifestFile.toFile());
    int format = json.path("format").asInt(Formats.FIRST);
    if (format > Formats.CURRENT) {
      throw new UnreadableLogException(Formats.tooNew("The archive " + folder, format));
    }
    manifest = Json.MAPPER.treeToValue(json, Manifest.class);
    int checked = 0;
    for (Manifest.Part part : manifest.files()) {
      progress.report("Verifying", checked++, manifest.files().size());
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
  public static Archive open(Path folder, @Nullable String keptDigest, ScanProgress progress) {
    try {
      return new Archive(folder, keptDigest, progress);
    } catch (AccessDeniedException e) {
      throw new BadInputException(
          "%s may not be read by this user. A backup is private to its owner."
              .formatted(e.getFile()));
    } catch (IOException e) {
      throw new BadInputException(
          "%s is not a whole archive: it needs the %s and %s that backup or audit export wrote."
              .formatted(folder, Manifest.NAME, Manifest.DIGEST_NAME));
    }
  }

  public static Archive open(Path folder, @Nullable String keptDigest) {
    return open(folder, keptDigest, ScanProgress.NONE);
  }

  public String digest() {
    return digest;
  }

  public Manifest manifest() {
    return manifest;
  }

  @Override
  public Cut cut() {
    Cut all = manifest.cut();
    return new Cut(
        all.takenAt(),
        all.prefix(),
        all.extents().stream().filter(extent -> all.audits(extent.topic())).toList());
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
        try (PartReader file = read(part, id)) {
          return file.valueSchema();
        }
      }
    }
    throw new UnknownSchemaException(id, "is not in the archive");
  }

  @Override
  public void read(ScanProgress progress, Consumer<ConsumerRecord<String, byte[]>> reader) {
    List<Manifest.Part> parts =
        manifest.files().stream().filter(part -> manifest.cut().audits(part.topic())).toList();
    long total = parts.stream().mapToLong(Manifest.Part::records).sum();
    long done = 0;
    for (Manifest.Part part : parts) {
      try (PartReader file = read(part, part.schemaId())) {
        for (var record = file.next(); record != null; record = file.next()) {
          reader.accept(record);
          if (++done % REPORT_EVERY == 0) {
            progress.report("Reading", done, total);
          }
        }
      }
    }
    progress.report("Reading", total, total);
  }

  /** One file's records, for a registry that knows their schema by this id. */
  public PartReader read(Manifest.Part part, int schemaId) {
    return new PartReader(folder, part, schemaId);
  }
}
