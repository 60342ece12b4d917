package dev.roundtrip.tables;

import static java.util.stream.Collectors.joining;

import dev.roundtrip.tables.ReadOptions.DateOrder;
import dev.roundtrip.tables.ReadOptions.DecimalMark;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Currency;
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
  private static final Pattern CURRENCY_CODE =
      Pattern.compile("^[A-Z]{1,3} ?(?=\\p{Sc})|^[A-Z]{3} ?| ?[A-Z]{3}$");
  private static final Pattern ID_AS_FLOAT = Pattern.compile("[0-9]+[.,]0");

  private final Table table;
  private final String sheet;
  private final long line;
  private final Header header;
  private final List<Cell> cells;

  Row(Table table, String sheet, long line, Header header, List<Cell> cells) {
    this.table = table;
    this.sheet = sheet;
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

  /** Whether the cell holds a number or an amount of money, and not a word. */
  public boolean hasNumber(Column column) {
    return has(column) && Numbers.isNumber(CURRENCY_CODE.matcher(text(column)).replaceFirst(""));
  }

  public Optional<String> optionalText(Column column) {
    return Optional.of(cell(column).text()).filter(text -> !text.isEmpty());
  }

  public String text(Column column) {
    return optionalText(column)
        .orElseThrow(
            () ->
                invalidFor(
                    header.nameOf(column), TablePhrases.EMPTY_CELL.with(header.nameOf(column))));
  }

  /**
   * Text that names something. {@code 17850.0} is 17850; {@code 4.9E+12} has lost its digits, and
   * {@code 536,365} would pass for a new id.
   */
  public String id(Column column) {
    String text = text(column);
    if (Character.isLetter(text.charAt(0))) {
      return text;
    }
    if (SPOILT.matcher(text).matches()) {
      throw invalid(column, TablePhrases.SPOILT.with());
    }
    return ID_AS_FLOAT.matcher(text).matches() ? text.substring(0, text.length() - 2) : text;
  }

  public boolean flag(Column column) {
    // A spreadsheet may have saved 1 as 1.0.
    String word =
        hasNumber(column)
            ? decimal(column).stripTrailingZeros().toPlainString()
            : Column.key(text(column));
    if (!YES.contains(word) && !NO.contains(word)) {
      throw invalid(column, TablePhrases.NOT_A_FLAG.with());
    }
    return YES.contains(word);
  }

  public BigDecimal decimal(Column column) {
    return number(column, text(column), table.commaSeparated());
  }

  /** An exact amount in major units. It may carry this currency's sign or code, and no other. */
  public BigDecimal money(Column column, Currency currency) {
    String amount = Numbers.withoutSignOf(currency, text(column));
    if (Numbers.hasCurrencySign(amount) && hasNumber(column)) {
      throw invalid(column, TablePhrases.OTHER_CURRENCY.with(currency));
    }
    return number(
        column, amount, table.commaSeparated() || currency.getDefaultFractionDigits() == 0);
  }

  public long wholeNumber(Column column) {
    try {
      return decimal(column).longValueExact();
    } catch (ArithmeticException e) {
      throw invalid(column, TablePhrases.NOT_WHOLE.with());
    }
  }

  /** A moment. The zone counts only where the cell names none. */
  public Instant time(Column column, ZoneId zone) {
    Map<DateOrder, Instant> readings = Times.readings(text(column), zone, table.dayZero());
    if (readings.isEmpty()) {
      throw invalid(column, TablePhrases.NOT_A_TIME.with());
    }
    return settle(readings, () -> table.dateOrder(column))
        .orElseThrow(() -> invalid(column, TablePhrases.WHICH_ORDER.with()));
  }

  /** Whether the cell holds a time of day, and no date. */
  public boolean hasClock(Column column) {
    return Times.clock(cell(column).text()).isPresent();
  }

  /** A moment whose day and time of day are in two columns. */
  public Instant time(Column day, Column clock, ZoneId zone) {
    LocalTime time =
        Times.clock(text(clock)).orElseThrow(() -> invalid(clock, TablePhrases.NOT_A_CLOCK.with()));
    return LocalDate.ofInstant(time(day, zone), zone).atTime(time).atZone(zone).toInstant();
  }

  /** Adds to the table's notes. */
  public void note(Remark remark) {
    table.notes().add(new Finding(sheet, line, "", remark));
  }

  /** A fault of this line. */
  public RefusedFileException invalid(Remark cause) {
    return invalidFor("", cause);
  }

  /** A fault that also quotes the cell: {@code invalid(quantity, IS_NEGATIVE.with())}. */
  public RefusedFileException invalid(Column column, Remark whatIsWrong) {
    return invalidFor(
        header.nameOf(column),
        TablePhrases.CELL.with(
            header.nameOf(column), shortened(cell(column).text(), 40), whatIsWrong));
  }

  private RefusedFileException invalidFor(String subject, Remark cause) {
    return new RefusedFileException(table.file(), new Finding(sheet, line, subject, cause));
  }

  private BigDecimal number(Column column, String text, boolean commaUsuallyGroups) {
    BigDecimal typed = cell(column).number();
    if (typed != null) {
      return typed;
    }
    if (Numbers.isPlain(text)) {
      return BigDecimal.valueOf(Long.parseLong(text));
    }
    // Exports put an apostrophe before a minus sign, so that it starts no formula.
    Map<DecimalMark, BigDecimal> readings =
        Numbers.readings(text.startsWith("'") ? text.substring(1) : text);
    if (readings.isEmpty()) {
      throw invalid(column, TablePhrases.NOT_A_NUMBER.with());
    }
    return settle(readings, () -> table.decimalMark(column))
        .or(
            () ->
                Optional.ofNullable(readings.get(DecimalMark.POINT))
                    .filter(grouped -> commaUsuallyGroups && grouped.scale() == 0))
        .orElseThrow(() -> invalid(column, TablePhrases.WHICH_MARK.with()));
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
      throw invalidFor(column.toString(), TablePhrases.REPEATED_COLUMN.with(column));
    }
    return position == Header.ABSENT ? Cell.EMPTY : cellAt(position);
  }

  Cell cellAt(int position) {
    return position < cells.size() ? cells.get(position) : Cell.EMPTY;
  }

  Header header() {
    return header;
  }

  List<Cell> cells() {
    return cells;
  }

  /** Names from a file, cut to fit in a message. */
  public static String listed(Collection<?> names) {
    return shortened(names.stream().map(Object::toString).collect(joining(", ")), 400);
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
