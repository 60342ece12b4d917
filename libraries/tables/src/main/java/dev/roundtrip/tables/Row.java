package dev.roundtrip.tables;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.ReadOptions.DateOrder;
import dev.roundtrip.tables.ReadOptions.DecimalMark;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One row of a {@link Table}. Spaces around a value do not count. A column that the file lacks
 * reads as empty, and only {@link #has} and {@link #optionalText} accept an empty cell.
 */
public final class Row {
  private static final Set<String> YES = Set.of("true", "yes", "y", "1", "はい");
  private static final Set<String> NO = Set.of("false", "no", "n", "0", "いいえ");
  private static final Pattern SPOILT =
      Pattern.compile(
          "[0-9]([.,][0-9]+)?E\\+[0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+|#(N/A|REF!|VALUE!|NAME\\?|DIV/0!|NUM!|NULL!)");
  private static final Pattern ID_AS_FLOAT = Pattern.compile("[0-9]+[.,]0");

  private final Table table;
  private final long line;
  private final Header header;
  private final List<Cell> cells;

  Row(Table table, long line, Header header, List<Cell> cells) {
    this.table = table;
    this.line = line;
    this.header = header;
    this.cells = cells;
  }

  /** Where the row starts in the file or sheet, from 1. */
  public long line() {
    return line;
  }

  /** Whether the cell holds anything. */
  public boolean has(Column column) {
    return !cell(column).isEmpty();
  }

  public Optional<String> optionalText(Column column) {
    return Optional.of(cell(column).text()).filter(text -> !text.isEmpty());
  }

  public String text(Column column) {
    return optionalText(column).orElseThrow(() -> invalid(nameOf(column) + " is empty"));
  }

  /** Every cell that holds something, by its column's name as written. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(cells.size(), header.names().size()); i++) {
      if (!cells.get(i).isEmpty()) {
        texts.merge(header.names().get(i), cells.get(i).text(), (one, two) -> one + "\n" + two);
      }
    }
    return texts;
  }

  /**
   * Text that names something. {@code 17850.0} is 17850; {@code 4.9E+12} has lost its digits, and
   * {@code 536,365} would pass for a new id.
   */
  public String id(Column column) {
    String text = text(column);
    if (SPOILT.matcher(text).matches()) {
      throw invalid(column, "was spoilt by a spreadsheet. Export the column as text");
    }
    return ID_AS_FLOAT.matcher(text).matches() ? text.substring(0, text.length() - 2) : text;
  }

  public boolean flag(Column column) {
    String word = Column.key(text(column));
    if (!YES.contains(word) && !NO.contains(word)) {
      throw invalid(column, "is neither true nor false");
    }
    return YES.contains(word);
  }

  public BigDecimal decimal(Column column) {
    return number(column, text(column), table.commaSeparated());
  }

  /** An exact amount in major units. It may carry this currency's sign or code, and no other. */
  public BigDecimal money(Column column, Currency currency) {
    return number(
        column,
        Numbers.withoutSignOf(currency, text(column)),
        table.commaSeparated() || currency.getDefaultFractionDigits() == 0);
  }

  public long wholeNumber(Column column) {
    try {
      return decimal(column).longValueExact();
    } catch (ArithmeticException e) {
      throw invalid(column, "is not a whole number, or is too large");
    }
  }

  /** A moment. The zone counts only where the cell names none. */
  public Instant time(Column column, ZoneId zone) {
    Map<DateOrder, Instant> readings = Times.readings(text(column), zone, table.dayZero());
    if (readings.isEmpty()) {
      throw invalid(column, "is not a time. Write it as 2024-12-31 23:59:00");
    }
    return settle(readings, () -> table.dateOrder(column))
        .orElseThrow(
            () -> invalid(column, "may have the day or the month first. Give --dates dmy or mdy"));
  }

  /** An error that names the file and this line. Leave out the final full stop. */
  public BadInputException invalid(String cause) {
    return table.invalid(line, cause);
  }

  /** An error that also quotes the cell: {@code invalid(quantity, "is negative")}. */
  public BadInputException invalid(Column column, String whatIsWrong) {
    return invalid(
        "%s \"%s\" %s".formatted(nameOf(column), shortened(cell(column).text(), 40), whatIsWrong));
  }

  private BigDecimal number(Column column, String text, boolean commaUsuallyGroups) {
    BigDecimal typed = cell(column).number();
    if (typed != null) {
      return typed;
    }
    Map<DecimalMark, BigDecimal> readings = Numbers.readings(text);
    if (readings.isEmpty()) {
      throw invalid(column, "is not a number");
    }
    return settle(readings, () -> table.decimalMark(column))
        .or(
            () ->
                Optional.ofNullable(readings.get(DecimalMark.POINT))
                    .filter(grouped -> commaUsuallyGroups && grouped.scale() == 0))
        .orElseThrow(
            () ->
                invalid(
                    column,
                    "may have a decimal mark or a thousands separator. Give --decimal point or"
                        + " comma"));
  }

  /** The value, if every way of reading it agrees or the rest of the file shows which is meant. */
  private static <K, V> Optional<V> settle(Map<K, V> readings, Supplier<Optional<K>> meant) {
    return Set.copyOf(readings.values()).size() == 1
        ? readings.values().stream().findAny()
        : meant.get().map(readings::get);
  }

  Cell cell(Column column) {
    int position = header.positionOf(column);
    if (position == Header.REPEATED) {
      throw invalid("two columns are named " + column + ". Rename one");
    }
    return position == Header.ABSENT || position >= cells.size() ? Cell.EMPTY : cells.get(position);
  }

  List<Cell> cells() {
    return cells;
  }

  private String nameOf(Column column) {
    int position = header.positionOf(column);
    return position < 0 ? column.toString() : header.names().get(position);
  }

  /** A file's text, cut to fit on one line of a message. */
  public static String shortened(String text, int length) {
    String line =
        text.codePoints().limit(length + 1L).count() > length
            ? text.substring(0, text.offsetByCodePoints(0, length)) + "…"
            : text;
    return line.replaceAll("\\R", " ");
  }
}
