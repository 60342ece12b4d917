package dev.roundtrip.tables;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** One sheet of an .xlsx workbook. */
final class SheetSource implements RowSource {
  private static final int MAX_SHEETS = 200;

  /** Excel stores 2.55 as 2.5499999999999998, and shows 15 digits of it. */
  private static final MathContext AS_SHOWN = new MathContext(15);

  private final Path file;
  private final ReadableWorkbook workbook;
  private final String name;
  private @Nullable Iterator<org.dhatim.fastexcel.reader.Row> rows;

  private SheetSource(Path file, String name) {
    this.file = file;
    this.name = name;
    this.workbook = guarded(file, () -> new ReadableWorkbook(file.toFile()));
  }

  /** The sheet of that name or, without a name, all that are not hidden. */
  static List<RowSource.Opener> each(Path file, @Nullable String wanted) {
    List<Sheet> sheets =
        guarded(
            file,
            () -> {
              WorkbookLimits.check(file);
              try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile())) {
                return workbook.getSheets().toList();
              }
            });
    if (wanted == null && sheets.size() > MAX_SHEETS) {
      throw new RefusedFileException(file, TablePhrases.TOO_MANY_SHEETS.with(MAX_SHEETS));
    }
    List<RowSource.Opener> chosen =
        sheets.stream()
            .filter(
                sheet ->
                    wanted == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : wanted.equalsIgnoreCase(sheet.getName()))
            .<RowSource.Opener>map(sheet -> () -> new SheetSource(file, sheet.getName()))
            .toList();
    if (chosen.isEmpty()) {
      throw new RefusedFileException(
          file,
          TablePhrases.NO_SUCH_SHEET.with(
              Row.listed(sheets.stream().map(Sheet::getName).toList())));
    }
    return chosen;
  }

  @Override
  public @Nullable Cells next() {
    return guarded(file, this::read).orElse(null);
  }

  @SuppressWarnings("StreamResourceLeak") // Closing the workbook closes the sheet's stream.
  private Optional<Cells> read() throws IOException {
    if (rows == null) {
      rows = workbook.findSheet(name).orElseThrow().openStream().iterator();
    }
    if (!rows.hasNext()) {
      return Optional.empty();
    }
    var row = rows.next();
    return Optional.of(
        new Cells(row.getRowNum(), row.stream().map(SheetSource::cell).toList(), null));
  }

  private static Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
    if (cell == null) {
      return Cell.EMPTY;
    }
    if (cell.getValue() instanceof BigDecimal number) {
      return Cell.of(number.scale() > 0 ? number.round(AS_SHOWN) : number);
    }
    return Cell.of(cell.getText());
  }

  @Override
  public Optional<String> sheet() {
    return Optional.of(name);
  }

  @Override
  public LocalDate dayZero() {
    return workbook.isDate1904() ? LocalDate.of(1904, 1, 1) : DAY_ZERO;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }

  private interface Reading<T> {
    T run() throws IOException;
  }

  /** The library reports a damaged workbook through whichever exception it runs into. */
  private static <T> T guarded(Path file, Reading<T> reading) {
    try {
      return reading.run();
    } catch (RefusedFileException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new RefusedFileException(file, TablePhrases.DAMAGED_WORKBOOK.with());
    }
  }
}
