package dev.roundtrip.tables;

import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file's rows under one reading of it: one separator, or one sheet. */
interface RowSource extends Closeable {
  int MAX_COLUMNS = 16_384;
  int MAX_ROW_CHARACTERS = 1_000_000;

  /** Spreadsheets count days from here. */
  LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  /**
   * One row as it stands in the file.
   *
   * @param ownHeader present if the row names its own cells, as a JSON object does
   */
  record Cells(long line, List<Cell> cells, @Nullable Header ownHeader) {}

  /** Opens a source, as often as it is needed. */
  interface Opener {
    RowSource open() throws IOException;
  }

  /** The next row, or null at the end. */
  @Nullable Cells next() throws IOException;

  /** What stands between the cells, in a format that has such a thing. */
  default Optional<Character> separator() {
    return Optional.empty();
  }

  default Optional<String> sheet() {
    return Optional.empty();
  }

  default LocalDate dayZero() {
    return DAY_ZERO;
  }
}
