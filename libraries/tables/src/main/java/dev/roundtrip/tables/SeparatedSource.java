package dev.roundtrip.tables;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text whose cells are separated by one character. */
final class SeparatedSource implements RowSource {
  private final Path file;
  private final char separator;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;

  SeparatedSource(Path file, Reader text, char separator) {
    this.file = file;
    this.separator = separator;
    this.reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(2 * MAX_ROW_CHARACTERS)
            .build(
                CsvRecordHandler.builder()
                    .maxFields(MAX_COLUMNS)
                    .maxFieldSize(MAX_ROW_CHARACTERS)
                    .maxRecordSize(MAX_ROW_CHARACTERS)
                    .build(),
                text);
    this.records = reader.iterator();
  }

  @Override
  public @Nullable Cells next() throws IOException {
    try {
      if (!records.hasNext()) {
        return null;
      }
      CsvRecord row = records.next();
      return new Cells(
          row.getStartingLineNumber(), row.getFields().stream().map(Cell::of).toList(), null);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
      throw new RefusedFileException(
          file,
          line.find() ? Long.parseLong(line.group(1)) : 1,
          TablePhrases.MISQUOTED.with(MAX_ROW_CHARACTERS, MAX_COLUMNS));
    }
  }

  @Override
  public Optional<Character> separator() {
    return Optional.of(separator);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
