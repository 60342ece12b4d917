package dev.roundtrip.tables;

import dev.roundtrip.base.BadInputException;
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
      throw new BadInputException(file + " is a folder or a pipe. Give a file.");
    }
    byte[] signature;
    try (InputStream in = Files.newInputStream(file)) {
      signature = Arrays.copyOf(in.readNBytes(SIGNATURE_BYTES), SIGNATURE_BYTES);
    }
    if (ReadableWorkbook.isOLE2Header(signature)) {
      throw new BadInputException(
          file + " is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.");
    }
    if (ReadableWorkbook.isOOXMLZipHeader(signature)) {
      return SheetSource.each(file, options.sheet());
    }
    if (isJson(file, options.encoding())) {
      return List.of(() -> new JsonSource(file, text(file, options.encoding())));
    }
    return Stream.of(',', ';', '\t', '|')
        .<RowSource.Opener>map(
            separator -> () -> new SeparatedSource(file, text(file, options.encoding()), separator))
        .toList();
  }

  static BadInputException unreadable(Path file, ReadOptions options, IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return new BadInputException(
          ("%s is not %s text. Name its encoding, such as --encoding windows-31j (Japanese Excel)"
                  + " or --encoding windows-1252 (Western Excel).")
              .formatted(file, options.encoding()));
    }
    if (cause instanceof NoSuchFileException) {
      return new BadInputException("There is no file " + file + ".");
    }
    String why = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new BadInputException("%s cannot be read: %s.".formatted(file, why));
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
