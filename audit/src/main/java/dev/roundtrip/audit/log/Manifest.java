package dev.roundtrip.audit.log;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.Sha256;
import dev.roundtrip.schemas.Since;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An archive's table of contents. Its own SHA-256 is the digest that the auditor keeps.
 *
 * @param format absent for format 1
 * @param backup absent for an export, which holds only what an audit reads
 */
public record Manifest(
    @Since(2) @Nullable Integer format,
    Cut cut,
    List<Part> files,
    @Since(2) @Nullable Contents backup) {
  public static final String NAME = "manifest.json";

  /** Holds the digest, as {@code sha256sum --check} reads it. */
  public static final String DIGEST_NAME = "manifest.sha256";

  /** Stands for a schema id where the values could not be read, and are kept as bytes. */
  public static final int UNREADABLE = 0;

  private static final String DRAFT = ".new";

  /** One Avro container file: records of one topic that were written with one schema. */
  public record Part(String name, String topic, int schemaId, long records, String sha256) {}

  /**
   * How a backup's files make up its partitions.
   *
   * @param number counts the backups into this folder, from 1
   * @param pieces those of each partition are in the order of their offsets
   * @param topicIds by name; a topic that is deleted and made again gets another
   */
  public record Contents(int number, List<Piece> pieces, Map<String, String> topicIds) {}

  /**
   * Records that follow each other on one partition, in a file for each of their schemas.
   *
   * @param start none of them has a lower offset
   * @param checksum of the records, to compare with what Kafka holds there later
   */
  public record Piece(String topic, int partition, long start, long checksum, List<String> files) {}

  /**
   * Replaces the folder's manifest, and returns the digest. Two files cannot be replaced at once,
   * so the digest's file decides: once it names the draft, the draft is the manifest.
   */
  public String writeTo(Path folder) throws IOException {
    finishReplacing(folder);
    Path draft = folder.resolve(NAME + DRAFT);
    byte[] json = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(this);
    String digest = sha256(Files.write(draft, json, CREATE, TRUNCATE_EXISTING, SYNC));
    Path digestDraft = folder.resolve(DIGEST_NAME + DRAFT);
    Files.writeString(digestDraft, digest + "  " + NAME + "\n", CREATE, TRUNCATE_EXISTING, SYNC);
    sync(folder);
    Files.move(digestDraft, folder.resolve(DIGEST_NAME), ATOMIC_MOVE);
    sync(folder);
    finishReplacing(folder);
    return digest;
  }

  private static void finishReplacing(Path folder) throws IOException {
    if (Files.exists(folder.resolve(DIGEST_NAME))) {
      Files.move(fileWith(ownDigest(folder), folder), folder.resolve(NAME), ATOMIC_MOVE);
      sync(folder);
    }
  }

  private static void sync(Path folder) throws IOException {
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    }
  }

  /** The folder's own copy of the digest. */
  static String ownDigest(Path folder) throws IOException {
    return Files.readString(folder.resolve(DIGEST_NAME)).split(" ", 2)[0];
  }

  /** The draft, if that is the one with this digest, and otherwise the manifest. */
  static Path fileWith(String digest, Path folder) throws IOException {
    Path draft = folder.resolve(NAME + DRAFT);
    return Files.exists(draft) && sha256(draft).equalsIgnoreCase(digest.strip())
        ? draft
        : folder.resolve(NAME);
  }

  static String sha256(Path file) throws IOException {
    try (var in = new DigestInputStream(Files.newInputStream(file), Sha256.newDigest())) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    }
  }
}
