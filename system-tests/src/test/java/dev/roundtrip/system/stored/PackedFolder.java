package dev.roundtrip.system.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * A folder as a small tar.gz. A killed broker leaves a gigabyte of preallocated indexes, so each
 * file's trailing zeros are left out, and its length is kept in a header.
 */
final class PackedFolder {
  private static final String LENGTH = "ROUNDTRIP.length";

  /** Logs for people, which name the machine and which nothing reads back. */
  private static final String LOGS = "LOG(\\.old.*)?|roundtrip\\.log.*";

  private PackedFolder() {}

  static void pack(Path folder, Path packed) throws IOException {
    try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(packed)));
        Stream<Path> files = Files.walk(folder)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (file.getFileName().toString().matches(LOGS)) {
          continue;
        }
        byte[] whole = Files.readAllBytes(file);
        byte[] content = withoutTrailingZeros(whole);
        assertThat(new String(content, ISO_8859_1))
            .as("%s", file)
            .doesNotContain(folder.toString());
        TarArchiveEntry entry = new TarArchiveEntry(folder.relativize(file).toString());
        entry.setSize(content.length);
        entry.setModTime(Files.getLastModifiedTime(file).toMillis());
        entry.addPaxHeader(LENGTH, Integer.toString(whole.length));
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
  }

  static void unpack(InputStream packed, Path folder) throws IOException {
    try (var tar = new TarArchiveInputStream(new GZIPInputStream(packed))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path file = entry.resolveIn(folder);
        Files.createDirectories(file.getParent());
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
          out.write(tar.readAllBytes());
          out.setLength(Long.parseLong(entry.getExtraPaxHeader(LENGTH)));
        }
        Files.setLastModifiedTime(file, entry.getLastModifiedTime());
      }
    }
  }

  private static byte[] withoutTrailingZeros(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    return Arrays.copyOf(bytes, end);
  }
}
