package dev.roundtrip.tables;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** Tells a file's format from its first bytes, and lists the ways to read it. */
final class Sources {
  private static final int SIGNATURE_BYTES = 8;
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"");

  private Sources() {}

  static List<RowSource.Opener> of(Path file, ReadOptions options) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new RefusedFileException(file, TablePhrases.NOT_A_FILE.with());
    }
    byte[] signature;
    try (InputStream in = Files.newInputStream(file)) {
      signature = Arrays.copyOf(in.readNBytes(SIGNATURE_BYTES), SIGNATURE_BYTES);
    }
    if (ReadableWorkbook.isOLE2Header(signature)) {
      throw new RefusedFileException(file, TablePhrases.OLD_WORKBOOK.with());
    }
    if (ReadableWorkbook.isOOXMLZipHeader(signature)) {
      return SheetSource.each(file, options.sheet());
    }
    if (isJson(file, options.encoding())) {
      return List.of(() -> new JsonSource(file, text(file, options.encoding()), options.columns()));
    }
    return Stream.of(',', ';', '\t', '|')
        .<RowSource.Opener>map(
            separator -> () -> new SeparatedSource(file, text(file, options.encoding()), separator))
        .toList();
  }

  static RefusedFileException unreadable(Path file, ReadOptions options, IOException cause) {
    return new RefusedFileException(file, whyUnreadable(options, cause));
  }

  private static Remark whyUnreadable(ReadOptions options, IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return TablePhrases.OTHER_ENCODING.with(options.encoding());
    }
    if (cause instanceof NoSuchFileException) {
      return TablePhrases.NO_FILE.with();
    }
    return cause instanceof AccessDeniedException
        ? TablePhrases.FORBIDDEN.with()
        : TablePhrases.UNREADABLE.with(String.valueOf(cause.getMessage()));
  }

  private static boolean isJson(Path file, Charset encoding) throws IOException {
    try (Reader in = text(file, encoding)) {
      char[] start = new char[256];
      return JSON_START.matcher(new String(start, 0, Math.max(0, in.read(start)))).lookingAt();
    }
  }

  private static Reader text(Path file, Charset encoding) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
    return new InputStreamReader(in, charset.newDecoder());
  }
}
