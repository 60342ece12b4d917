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
  private final ColumnChoices choices;
  private final Map<Column, Integer> positions = new HashMap<>();

  Header(List<String> names, ColumnChoices choices) {
    this.names = names;
    this.keys = names.stream().map(Column::key).toList();
    this.choices = choices;
  }

  /** Empty cells at the end name no column. */
  static Header of(List<Cell> cells, ColumnChoices choices) {
    return new Header(cells.stream().limit(filledWidth(cells)).map(Cell::text).toList(), choices);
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

  String nameOf(Column column) {
    int position = positionOf(column);
    return position < 0 ? column.toString() : names.get(position);
  }

  List<Column> lacking(List<Column> columns) {
    return columns.stream().filter(column -> positionOf(column) == ABSENT).toList();
  }

  /** Where the columns are that are neither among these nor ignored. */
  List<Integer> otherThan(List<Column> columns) {
    List<Integer> known = columns.stream().map(this::positionOf).toList();
    return IntStream.range(0, names.size())
        .filter(position -> !known.contains(position) && !choices.ignores(keys.get(position)))
        .boxed()
        .toList();
  }

  /** Whether a row says the header again, as where two exports were joined. */
  boolean isRepeatedBy(List<Cell> cells) {
    return cells.size() >= names.size()
        && cells.get(0).text().equals(names.get(0))
        && IntStream.range(1, names.size()).allMatch(i -> cells.get(i).text().equals(names.get(i)));
  }

  private int search(Column column) {
    for (String key : choices.resolve(column).keys()) {
      if (keys.contains(key) && !choices.ignores(key)) {
        return keys.indexOf(key) == keys.lastIndexOf(key) ? keys.indexOf(key) : REPEATED;
      }
    }
    return ABSENT;
  }
}
