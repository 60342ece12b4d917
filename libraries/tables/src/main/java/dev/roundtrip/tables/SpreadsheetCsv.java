package dev.roundtrip.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV that Excel opens as UTF-8 in any country, and in which no cell is a formula. */
public final class SpreadsheetCsv implements AutoCloseable {
  private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|(?U)\\s*[-=+@－＝＋＠]");

  private final CsvWriter csv;

  /** Starts with the header. Closing this closes the stream. */
  public SpreadsheetCsv(OutputStream out, String... header) {
    Writer text = new OutputStreamWriter(out, UTF_8);
    try {
      // Without the mark, Excel reads the bytes in the machine's own encoding.
      text.write('\uFEFF');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Quoted, a cell also stays whole where Excel splits at semicolons.
    csv = CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(text);
    row((Object[]) header);
  }

  /** A {@link Number} stays a number, null is an empty cell, and all else is text. */
  public void row(@Nullable Object... cells) {
    csv.writeRecord(Arrays.stream(cells).map(SpreadsheetCsv::spell).toList());
  }

  private static String spell(@Nullable Object cell) {
    if (cell instanceof Number) {
      return cell instanceof BigDecimal exact ? exact.toPlainString() : cell.toString();
    }
    String text = Objects.toString(cell, "");
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  @Override
  public void close() {
    try {
      csv.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
