package dev.roundtrip.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What a file cannot always say about itself. Whatever is null is taken from the file, which is
 * refused if it leaves the matter open.
 *
 * @param encoding of a text file that has no byte-order mark
 */
public record ReadOptions(
    Charset encoding,
    @Nullable DecimalMark decimalMark,
    @Nullable DateOrder dateOrder,
    @Nullable String sheet,
    ColumnChoices columns,
    long maxRows) {
  public static final ReadOptions DEFAULT = new ReadOptions(UTF_8, null, null, null);

  /** With the usual columns, and any number of rows. */
  public ReadOptions(
      Charset encoding,
      @Nullable DecimalMark decimalMark,
      @Nullable DateOrder dateOrder,
      @Nullable String sheet) {
    this(encoding, decimalMark, dateOrder, sheet, ColumnChoices.NONE, Long.MAX_VALUE);
  }

  public ReadOptions choosing(ColumnChoices choices) {
    return new ReadOptions(encoding, decimalMark, dateOrder, sheet, choices, maxRows);
  }

  public static Charset encodingNamed(String encoding) {
    try {
      // To Java, cp932 is IBM's variant. People mean Microsoft's.
      return Charset.forName(encoding.equalsIgnoreCase("cp932") ? "windows-31j" : encoding);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "There is no encoding named %s. Try windows-31j, windows-1252 or UTF-16LE."
              .formatted(encoding));
    }
  }

  /** What stands before a number's fraction. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  /** How to read 01/02/2024. */
  public enum DateOrder {
    DMY,
    MDY
  }
}
