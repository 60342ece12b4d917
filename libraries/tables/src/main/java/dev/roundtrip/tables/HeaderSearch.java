package dev.roundtrip.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the readings of a file, and the row in each, that have the columns wanted. */
final class HeaderSearch {
  private static final int MAX_ROWS_ABOVE_HEADER = 50;

  private final Path file;
  private final ColumnChoices choices;
  private final List<List<Column>> layouts;
  private @Nullable Header nearest;
  private List<Column> lacking;
  private int mostMatched;
  private @Nullable RefusedFileException malformed;

  HeaderSearch(Path file, ColumnChoices choices, List<List<Column>> layouts) {
    this.choices = choices;
    this.file = file;
    this.layouts = layouts;
    this.lacking = layouts.get(0);
  }

  /** One, unless several sheets fit. */
  List<TableBody> in(List<RowSource.Opener> readings) throws IOException {
    List<TableBody> found = new ArrayList<>();
    for (RowSource.Opener reading : readings) {
      search(reading).ifPresent(found::add);
      if (!found.isEmpty() && found.get(0).sheet().isEmpty()) {
        break;
      }
    }
    if (found.isEmpty()) {
      throw notFound();
    }
    return found;
  }

  private Optional<TableBody> search(RowSource.Opener reading) throws IOException {
    try (RowSource source = reading.open()) {
      int seen = 0;
      for (var row = source.next(); row != null; row = source.next()) {
        Header own = row.ownHeader();
        Header header = own == null ? Header.of(row.cells(), choices) : own;
        if (header.names().isEmpty()) {
          continue;
        }
        if (fits(header)) {
          return Optional.of(
              new TableBody(
                  file, reading, header, own == null ? row.line() + 1 : 0, source.sheet()));
        }
        if (++seen > MAX_ROWS_ABOVE_HEADER) {
          break;
        }
      }
    } catch (RefusedFileException e) {
      // Under the wrong separator, a sound file's quotation marks look misplaced.
      malformed = malformed == null ? e : malformed;
    }
    return Optional.empty();
  }

  private boolean fits(Header header) {
    for (List<Column> layout : layouts) {
      List<Column> absent = header.lacking(layout);
      if (absent.isEmpty()) {
        return true;
      }
      int matched = layout.size() - absent.size();
      if (nearest == null || matched > mostMatched) {
        nearest = header;
        lacking = absent;
        mostMatched = matched;
      }
    }
    return false;
  }

  private RefusedFileException notFound() {
    if (nearest == null) {
      return malformed != null
          ? malformed
          : new RefusedFileException(file, TablePhrases.EMPTY_FILE.with());
    }
    String names = Row.listed(nearest.names());
    return new RefusedFileException(
        file,
        names.indexOf('\0') >= 0
            ? TablePhrases.NOT_TEXT.with()
            : TablePhrases.MISSING_COLUMNS.with(
                Row.listed(lacking.stream().map(choices::resolve).toList()),
                names,
                lacking.get(0).field()));
  }
}
