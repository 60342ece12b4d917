package dev.roundtrip.tables;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.tables.ReadOptions.DateOrder;
import dev.roundtrip.tables.ReadOptions.DecimalMark;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A file of rows under a header: CSV, .xlsx or JSON Lines. Rows are streamed, and nothing stays
 * open between calls. Whatever cannot be read, or could be read in two ways, is a fault. Reading
 * goes on past it, and one {@link RefusedFileException} then lists them all.
 *
 * <pre>{@code
 * Column sku = Column.named("sku", "StockCode");
 * Column onHand = Column.named("onHand", "quantity");
 * Table.open(file, ReadOptions.DEFAULT, sku, onHand)
 *     .forEach(row -> stock.put(row.id(sku), row.wholeNumber(onHand)));
 * }</pre>
 */
public final class Table {
  private final Path file;
  private final ReadOptions options;
  private final List<TableBody> bodies;
  private final Findings faults;
  private final Findings notes;
  private final Map<Column, Optional<DecimalMark>> decimalMarks = new HashMap<>();
  private final Map<Column, Optional<DateOrder>> dateOrders = new HashMap<>();
  private boolean commaSeparated;
  private LocalDate dayZero = RowSource.DAY_ZERO;

  private Table(Path file, ReadOptions options, List<Column> fields, List<List<Column>> layouts) {
    this.file = file;
    this.options = options;
    this.faults = new Findings(file);
    this.notes = new Findings(file);
    List<Column> chosen = options.columns().among(fields, file);
    List<List<Column>> wanted =
        layouts.stream()
            .map(layout -> Stream.concat(layout.stream(), chosen.stream()).distinct().toList())
            .toList();
    try {
      List<RowSource.Opener> readings = Sources.of(file, options);
      this.bodies = new HeaderSearch(file, options.columns(), wanted).in(readings);
      if (readings.size() > 1 && bodies.get(0).sheet().isPresent()) {
        notes.add(TablePhrases.SHEETS_READ.with(readings.size(), sheets()));
      }
    } catch (IOException e) {
      throw Sources.unreadable(file, options, e);
    }
  }

  /** Finds the header, which is the first row that has all these columns. */
  public static Table open(Path file, ReadOptions options, Column... required) {
    return openAny(file, options, List.of(required), List.of(List.of(required)));
  }

  /**
   * As {@link #open}, for a file that may have any of several sets of columns.
   *
   * @param fields all that the user may choose a column for
   */
  public static Table openAny(
      Path file, ReadOptions options, List<Column> fields, List<List<Column>> layouts) {
    Table table = openEverySheet(file, options, fields, layouts);
    if (table.bodies.size() > 1) {
      throw new RefusedFileException(file, TablePhrases.SEVERAL_SHEETS.with(table.sheets()));
    }
    return table;
  }

  /** As {@link #openAny}, but all the sheets that fit are one table. */
  public static Table openEverySheet(
      Path file, ReadOptions options, List<Column> fields, List<List<Column>> layouts) {
    return new Table(file, options, fields, layouts);
  }

  public Path file() {
    return file;
  }

  public boolean has(Column column) {
    return bodies.stream().anyMatch(body -> body.header().positionOf(column) != Header.ABSENT);
  }

  /** The header as the file writes it. */
  public String nameOf(Column column) {
    return bodies.get(0).header().nameOf(column);
  }

  public boolean hasAll(List<Column> columns) {
    return columns.stream().allMatch(this::has);
  }

  /** What the user should know of how the file was read, such as the rows passed over. */
  public Findings notes() {
    return notes;
  }

  /** Reads every row, but for empty ones, comments, repeats of the header and a final total. */
  public void forEach(Consumer<Row> action) {
    scan(action, List.of());
    refuseIfFaulty();
  }

  /**
   * As {@link #forEach}, but keeps the faults until {@link #refuseIfFaulty}.
   *
   * @param checks run one by one on a row that the action refused, to find its other faults
   */
  public void scan(Consumer<Row> action, List<Consumer<Row>> checks) {
    Consumer<Row> thorough =
        row -> {
          if (!attempt(() -> action.accept(row))) {
            checks.forEach(check -> attempt(() -> check.accept(row)));
          }
        };
    attempt(() -> read(thorough, faults::add));
  }

  /** A look ahead at the rows that can be read. The faults are left for a scan to find. */
  public void survey(Consumer<Row> action) {
    attempt(() -> read(action, fault -> {}), fault -> {});
  }

  /** Keeps the fault that the check throws, and returns whether there was none. */
  public boolean attempt(Runnable check) {
    return attempt(check, faults::add);
  }

  /** Keeps a fault that no one cell shows. Those with one subject are told together. */
  public void fault(long line, String subject, Remark cause) {
    faults.add(new Finding("", line, subject, cause));
  }

  /** Keeps a fault of the whole file, whose name is the sentence's subject. */
  public void fault(Remark cause) {
    faults.add(cause);
  }

  public void refuseIfFaulty() {
    if (faults.count() > 0) {
      throw new RefusedFileException(faults, List.of());
    }
  }

  /** A fault to throw in an {@link #attempt}. */
  public RefusedFileException invalid(long line, String subject, Remark cause) {
    return new RefusedFileException(file, new Finding("", line, subject, cause));
  }

  private static boolean attempt(Runnable check, Consumer<Finding> onFault) {
    try {
      check.run();
      return true;
    } catch (RefusedFileException e) {
      e.ungathered().forEach(onFault);
      return false;
    }
  }

  private void read(Consumer<Row> action, Consumer<Finding> onFault) {
    long rows = 0;
    for (TableBody body : bodies) {
      try (RowSource source = body.opener().open()) {
        commaSeparated = source.separator().equals(Optional.of(','));
        dayZero = source.dayZero();
        RowSource.Cells next = body.nextWithData(source);
        while (next != null) {
          RowSource.Cells cells = next;
          if (++rows > options.maxRows()) {
            throw new RefusedFileException(
                file, TablePhrases.TOO_MANY_ROWS.with(options.maxRows()));
          }
          next = body.nextWithData(source);
          if (next != null || !TableBody.isTotal(cells)) {
            attempt(() -> action.accept(rowOf(cells, body, source)), onFault);
          }
        }
      } catch (IOException e) {
        throw Sources.unreadable(file, options, e);
      }
    }
  }

  private Row rowOf(RowSource.Cells cells, TableBody body, RowSource source) {
    if (source.separator().isPresent()) {
      body.checkWidth(cells);
    }
    return new Row(
        this,
        bodies.size() > 1 ? body.sheet().orElse("") : "",
        cells.line(),
        requireNonNullElse(cells.ownHeader(), body.header()),
        cells.cells());
  }

  private String sheets() {
    return Row.listed(bodies.stream().flatMap(body -> body.sheet().stream()).toList());
  }

  boolean commaSeparated() {
    return commaSeparated;
  }

  LocalDate dayZero() {
    return dayZero;
  }

  /** What the option says, or else the column's other numbers, or else the whole file's. */
  Optional<DecimalMark> decimalMark(Column column) {
    return Optional.ofNullable(options.decimalMark())
        .or(() -> decimalMarks.computeIfAbsent(column, this::surveyDecimalMark));
  }

  Optional<DateOrder> dateOrder(Column column) {
    return Optional.ofNullable(options.dateOrder())
        .or(() -> dateOrders.computeIfAbsent(column, this::surveyDateOrder));
  }

  private Optional<DecimalMark> surveyDecimalMark(Column column) {
    Set<DecimalMark> inColumn = new HashSet<>();
    Set<DecimalMark> inFile = new HashSet<>();
    survey(
        row -> {
          Numbers.markShownBy(row.cell(column)).ifPresent(inColumn::add);
          row.cells().forEach(cell -> Numbers.markShownBy(cell).ifPresent(inFile::add));
        });
    return only(inColumn.isEmpty() ? inFile : inColumn);
  }

  private Optional<DateOrder> surveyDateOrder(Column column) {
    Set<DateOrder> shown = new HashSet<>();
    survey(row -> Times.orderShownBy(row.cell(column).text()).ifPresent(shown::add));
    return only(shown);
  }

  private static <T> Optional<T> only(Set<T> candidates) {
    return candidates.size() == 1 ? candidates.stream().findAny() : Optional.empty();
  }
}
