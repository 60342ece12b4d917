package dev.roundtrip.importer;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a file of stock counts. */
public final class StockFile {
  private static final Map<String, Column> USUAL_COLUMNS =
      Map.of(
          "sku", Column.named("sku", "StockCode", "Variant SKU", "商品コード"),
          "onhand",
              Column.named(
                  "onHand",
                  "On hand (current)",
                  "stock",
                  "quantity",
                  "qty",
                  "Variant Inventory Qty",
                  "在庫数"),
          "warehouse", Column.named("warehouse", "倉庫"),
          "tracked", Column.named("tracked"));

  private record StockKey(String warehouse, String sku) {}

  private final Map<String, Column> columns = new HashMap<>(USUAL_COLUMNS);
  private final List<Column> required = new ArrayList<>();
  private final String usualWarehouse;

  public StockFile(Map<String, String> headers, String usualWarehouse) {
    this.usualWarehouse = usualWarehouse;
    headers.forEach(
        (field, header) -> {
          if (columns.replace(Column.key(field), Column.named(header)) == null) {
            throw new BadInputException(
                "--column knows no field named "
                    + field
                    + ". Use sku, onHand, warehouse or tracked.");
          }
          required.add(column(Column.key(field)));
        });
    required.addAll(List.of(column("sku"), column("onhand")));
  }

  public List<Count> read(Path path, ReadOptions options) {
    List<Count> counts = new ArrayList<>();
    Map<StockKey, Long> lines = new HashMap<>();
    Table.open(path, options, required.stream().distinct().toArray(Column[]::new))
        .forEach(
            row -> {
              Count count = count(row);
              Long earlier = lines.put(new StockKey(count.warehouse(), count.sku()), row.line());
              if (earlier != null) {
                // Two counts of one SKU may be a correction, or two shelves to add up.
                throw row.invalid(
                    column("sku"), "is also on line " + earlier + ". Keep one row for it");
              }
              counts.add(count);
            });
    return counts;
  }

  private Count count(Row row) {
    String sku = Ids.checked(row, "sku", row.id(column("sku")));
    String warehouse =
        row.has(column("warehouse"))
            ? Ids.checked(row, "warehouse", row.id(column("warehouse"))).intern()
            : usualWarehouse;
    if (row.has(column("tracked")) && !row.flag(column("tracked"))) {
      return new Count(warehouse, sku, null);
    }
    long onHand = row.wholeNumber(column("onhand"));
    if (onHand < 0 || onHand > StockApi.MAX_ON_HAND) {
      throw row.invalid(
          column("onhand"), onHand < 0 ? "is negative. Use 0 or more" : "is too large");
    }
    return new Count(warehouse, sku, onHand);
  }

  private Column column(String field) {
    return requireNonNull(columns.get(field));
  }
}
