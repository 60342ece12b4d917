package dev.roundtrip.tables;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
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
import org.jspecify.annotations.Nullable;

/**
 * A file of rows under a header: CSV, .xlsx or JSON Lines. Rows are streamed, and nothing stays
 * open between calls. Whatever cannot be read, or could be read in two ways, is a {@link
 * BadInputException} that names the line.
 *
 * <pre>{@code
 * Column sku = Column.named("sku", "StockCode");
 * Column onHand = Column.named("onHand", "quantity");
 * Table.open(file, ReadOptions.DEFAULT, sku, onHand)
 *     .forEach(row -> stock.put(row.id(sku), row.wholeNumber(onHand)));
 * }</pre>
 */
public final class Table {
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grandtotal", "sum", "合計", "総計");

  private final Path file;
  private final ReadOptions options;
  private final HeaderSearch.Found found;
  private final Map<Column, Optional<DecimalMark>> decimalMarks = new HashMap<>();
  private final Map<Column, Optional<DateOrder>> dateOrders = new HashMap<>();
  private boolean commaSeparated;
  private LocalDate dayZero = RowSource.DAY_ZERO;

  private Table(Path file, ReadOptions options, HeaderSearch.Found found) {
    this.file = file;
    this.options = options;
    this.found = found;
  }

  /** Finds the header, which is the first row that has all these columns. */
  public static Table open(Path file, ReadOptions options, Column... required) {
    return openAny(file, options, List.of(List.of(required)));
  }

  /** As {@link #open}, for a file that may have any of several sets of columns. */
  public static Table openAny(Path file, ReadOptions options, List<List<Column>> layouts) {
    try {
      return new Table(
          file, options, new HeaderSearch(file, layouts).in(Sources.of(file, options)));
    } catch (IOException e) {
      throw Sources.unreadable(file, options, e);
    }
  }

  public Path file() {
    return file;
  }

  /** The header as it is written. In JSON, the keys of the first object that fits. */
  public List<String> columnNames() {
    return found.header().names();
  }

  public boolean has(Column column) {
    return found.header().positionOf(column) != Header.ABSENT;
  }

  /** Reads every row, but for empty ones, comments, repeats of the header and a final total. */
  public void forEach(Consumer<Row> action) {
    try (RowSource source = found.opener().open()) {
      commaSeparated = source.separator().equals(Optional.of(','));
      dayZero = source.dayZero();
      RowSource.Cells row = nextWithData(source);
      while (row != null) {
        RowSource.Cells following = nextWithData(source);
        if (following != null || !isTotal(row)) {
          if (source.separator().isPresent()) {
            checkWidth(row);
          }
          Header header = requireNonNullElse(row.ownHeader(), found.header());
          action.accept(new Row(this, row.line(), header, row.cells()));
        }
        row = following;
      }
    } catch (IOException e) {
      throw Sources.unreadable(file, options, e);
    }
  }

  /** An error in the form that all of this table's have. */
  public BadInputException invalid(long line, String cause) {
    return new BadInputException("%s line %d: %s.".formatted(file, line, cause));
  }

  private RowSource.@Nullable Cells nextWithData(RowSource source) throws IOException {
    RowSource.Cells row = source.next();
    while (row != null && (row.line() < found.firstLine() || isFiller(row))) {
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
        || (width == 1 && columnNames().size() > 1 && row.cells().get(0).text().startsWith("# "))
        || found.header().isRepeatedBy(row.cells());
  }

  private static boolean isTotal(RowSource.Cells row) {
    List<Cell> filled = row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    return row.ownHeader() == null
        && TOTALS.contains(Column.key(filled.get(0).text()))
        && filled.stream().skip(1).allMatch(cell -> Numbers.isNumber(cell.text()));
  }

  /** A cell too many or too few shifts the rest into the wrong columns. */
  private void checkWidth(RowSource.Cells row) {
    int width = columnNames().size();
    if (row.cells().size() < width || Header.filledWidth(row.cells()) > width) {
      throw invalid(
          row.line(),
          "the row has %d cells and the header has %d. %s"
              .formatted(
                  row.cells().size(),
                  width,
                  row.cells().size() < width
                      ? "Is it cut short? An empty cell still needs its separator"
                      : "Put a cell that holds the separator in quotation marks"));
    }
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
    forEach(
        row -> {
          Numbers.markShownBy(row.cell(column)).ifPresent(inColumn::add);
          row.cells().forEach(cell -> Numbers.markShownBy(cell).ifPresent(inFile::add));
        });
    return only(inColumn.isEmpty() ? inFile : inColumn);
  }

  private Optional<DateOrder> surveyDateOrder(Column column) {
    Set<DateOrder> shown = new HashSet<>();
    forEach(row -> Times.orderShownBy(row.cell(column).text()).ifPresent(shown::add));
    return only(shown);
  }

  private static <T> Optional<T> only(Set<T> candidates) {
    return candidates.size() == 1 ? candidates.stream().findAny() : Optional.empty();
  }
}
