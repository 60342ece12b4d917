package dev.roundtrip.audit.log;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** An archive's table of contents. Its own SHA-256 is the digest that the auditor keeps. */
record Manifest(Cut cut, List<Part> files) {
  static final String NAME = "manifest.json";

  /** Holds the digest, as {@code sha256sum --check} reads it. */
  static final String DIGEST_NAME = "manifest.sha256";

  /** Stands for a schema id where the values could not be read, and are kept as bytes. */
  static final int UNREADABLE = 0;

  /** One Avro container file: the records of one topic that were written with one schema. */
  record Part(String name, String topic, int schemaId, long records, String sha256) {}

  static String sha256(Path file) throws IOException {
    try (var in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
