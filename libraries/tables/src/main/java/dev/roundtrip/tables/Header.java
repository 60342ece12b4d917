package dev.roundtrip.tables;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The names of a table's columns. */
final class Header {
  static final int ABSENT = -1;
  static final int REPEATED = -2;

  private final List<String> names;
  private final List<String> keys;
  private final Map<Column, Integer> positions = new HashMap<>();

  Header(List<String> names) {
    this.names = names;
    this.keys = names.stream().map(Column::key).toList();
  }

  /** Empty cells at the end name no column. */
  static Header of(List<Cell> cells) {
    return new Header(cells.stream().limit(filledWidth(cells)).map(Cell::text).toList());
  }

  /** How many cells there are up to the last that holds something. */
  static int filledWidth(List<Cell> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  List<String> names() {
    return names;
  }

  /** The column's index, {@link #ABSENT} or {@link #REPEATED}. */
  int positionOf(Column column) {
    return positions.computeIfAbsent(column, this::search);
  }

  List<Column> lacking(List<Column> columns) {
    return columns.stream().filter(column -> positionOf(column) == ABSENT).toList();
  }

  /** Whether a row says the header again, as where two exports were joined. */
  boolean isRepeatedBy(List<Cell> cells) {
    return cells.size() >= names.size()
        && IntStream.range(0, names.size()).allMatch(i -> cells.get(i).text().equals(names.get(i)));
  }

  private int search(Column column) {
    for (String key : column.keys()) {
      if (keys.contains(key)) {
        return keys.indexOf(key) == keys.lastIndexOf(key) ? keys.indexOf(key) : REPEATED;
      }
    }
    return ABSENT;
  }
}
