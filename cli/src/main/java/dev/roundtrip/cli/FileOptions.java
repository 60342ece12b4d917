package dev.roundtrip.cli;

import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.ReadOptions.DateOrder;
import dev.roundtrip.tables.ReadOptions.DecimalMark;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a table, as a picocli mixin. */
public final class FileOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding, such as windows-31j (UTF-8).")
  String encoding = "UTF-8";

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "The decimal mark, if the file leaves it open.")
  @Nullable DecimalMark decimalMark;

  @Option(
      names = "--dates",
      paramLabel = "dmy|mdy",
      description = "How to read 01/02/2024, if the file leaves it open.")
  @Nullable DateOrder dateOrder;

  @Option(names = "--sheet", paramLabel = "NAME", description = "Which sheet of a workbook.")
  @Nullable String sheet;

  @Option(
      names = "--column",
      paramLabel = "FIELD=HEADER",
      description = "Which column holds a field, such as sku='Item No'. May be repeated.")
  Map<String, String> headers = new LinkedHashMap<>();

  @Option(
      names = "--ignore-column",
      paramLabel = "HEADER",
      split = ",",
      description = "Columns to take no notice of. May be repeated.")
  Set<String> ignored = new HashSet<>();

  public ReadOptions readOptions() {
    return new ReadOptions(ReadOptions.encodingNamed(encoding), decimalMark, dateOrder, sheet)
        .choosing(new ColumnChoices(headers, ignored));
  }
}
