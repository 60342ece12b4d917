package dev.roundtrip.tables;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Refuses a workbook that would unpack into more than can be held. It counts the real bytes, since
 * the sizes that a zip file declares may be false.
 */
final class WorkbookLimits {
  private static final long MEGABYTE = 1 << 20;
  private static final long MAX_UNPACKED = 2048 * MEGABYTE;
  private static final long MAX_RATIO = 100;
  private static final long ALWAYS_ALLOWED = 16 * MEGABYTE;

  /** For every part but the sheets, which alone are streamed. */
  private static final long MAX_HELD = 64 * MEGABYTE;

  private static final long MAX_ROW_BYTES = 4 * MEGABYTE;

  /** No column is past XFD. The library would make room for all that come before one. */
  private static final Pattern FAR_CELL = Pattern.compile("\\sr\\s*=\\s*[\"'][^\"'0-9]{4}");

  private final Path file;
  private long bytesLeft;

  private WorkbookLimits(Path file) throws IOException {
    this.file = file;
    this.bytesLeft = Math.min(MAX_UNPACKED, ALWAYS_ALLOWED + MAX_RATIO * Files.size(file));
  }

  static void check(Path file) throws IOException {
    WorkbookLimits limits = new WorkbookLimits(file);
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
        try (InputStream in = zip.getInputStream(part)) {
          limits.checkPart(in, part.getName().matches(".*worksheets/[^/]*"));
        }
      }
    }
  }

  private void checkPart(InputStream in, boolean sheet) throws IOException {
    long held = 0;
    String tail = "";
    for (byte[] chunk = in.readNBytes(1 << 16); chunk.length > 0; chunk = in.readNBytes(1 << 16)) {
      bytesLeft -= chunk.length;
      held += chunk.length;
      if (sheet) {
        String xml = tail + new String(chunk, java.nio.charset.StandardCharsets.ISO_8859_1);
        tail = xml.substring(Math.max(0, xml.length() - 32));
        held = xml.contains("row>") || xml.contains("<row ") ? 0 : held;
        require(!FAR_CELL.matcher(xml).find(), TablePhrases.CELL_TOO_FAR);
      }
      require(bytesLeft >= 0, TablePhrases.UNPACKS_TOO_FAR);
      require(
          held <= (sheet ? MAX_ROW_BYTES : MAX_HELD),
          sheet ? TablePhrases.ROW_TOO_LARGE : TablePhrases.PART_TOO_LARGE);
    }
  }

  private void require(boolean fine, Phrase otherwise) {
    if (!fine) {
      throw new RefusedFileException(file, otherwise.with());
    }
  }
}
