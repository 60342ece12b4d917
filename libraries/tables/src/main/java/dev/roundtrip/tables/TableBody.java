package dev.roundtrip.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows are, and which of them hold data.
 *
 * @param firstLine the first line that may hold data
 */
record TableBody(
    Path file, RowSource.Opener opener, Header header, long firstLine, Optional<String> sheet) {
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grandtotal", "sum", "合計", "総計");

  /** Passes over empty rows, comments and repeats of the header. */
  RowSource.@Nullable Cells nextWithData(RowSource source) throws IOException {
    RowSource.Cells row = source.next();
    while (row != null && (row.line() < firstLine || isFiller(row))) {
      row = source.next();
    }
    return row;
  }

  private boolean isFiller(RowSource.Cells row) {
    int width = Header.filledWidth(row.cells());
    if (row.ownHeader() != null) {
      return row.cells().isEmpty();
    }
    return width == 0
        || (width == 1 && header.names().size() > 1 && row.cells().get(0).text().startsWith("# "))
        || header.isRepeatedBy(row.cells());
  }

  static boolean isTotal(RowSource.Cells row) {
    List<Cell> filled = row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    return row.ownHeader() == null
        && TOTALS.contains(Column.key(filled.get(0).text()))
        && filled.stream().skip(1).allMatch(cell -> Numbers.isNumber(cell.text()));
  }

  /** A cell too many or too few shifts the rest into the wrong columns. */
  void checkWidth(RowSource.Cells row) {
    int width = header.names().size();
    if (row.cells().size() < width || Header.filledWidth(row.cells()) > width) {
      Phrase fault =
          row.cells().size() < width ? TablePhrases.TOO_FEW_CELLS : TablePhrases.TOO_MANY_CELLS;
      throw new RefusedFileException(file, row.line(), fault.with(row.cells().size(), width));
    }
  }
}
