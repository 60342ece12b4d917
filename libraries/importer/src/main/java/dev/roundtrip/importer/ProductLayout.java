package dev.roundtrip.importer;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Optional;

/** One program's way of writing products as rows. An instance reads one file. */
interface ProductLayout {
  /** The columns of the four fields. */
  record Fields(Column id, Column sku, Column title, Column facts) {
    List<Column> all() {
      return List.of(id, sku, title, facts);
    }
  }

  /** What a row says, in plain text. */
  record Description(String title, List<String> facts) {}

  /** A file has this layout if it has all the columns of one of these. */
  List<List<Column>> signatures();

  Fields fields();

  /** Whether a shop's program wrote the file, in which a product may have several rows. */
  default boolean isExport() {
    return true;
  }

  /** Sees every row of an export before any is described, since a variant needs its parent's. */
  default void survey(Row row) {}

  /** Why the row is no product to tell customers of. */
  default Optional<Remark> passOver(Row row) {
    return Optional.empty();
  }

  /** The column that names a row with neither an id nor a SKU. */
  default Column lastResort() {
    return fields().sku();
  }

  /** The row that has what a variant's own leaves empty. Any other row is its own parent. */
  default Row parentOf(Row row) {
    return row;
  }

  Description describe(Row row);

  /** Roundtrip's own layout, which the user's choice of columns fits to any other file. */
  final class Own implements ProductLayout {
    static final Fields FIELDS =
        new Fields(
            Column.named("productId", "id", "商品ID"),
            Column.named("sku", "StockCode", "商品コード", "品番"),
            Column.named("title", "name", "productName", "商品名"),
            Column.named("facts", "description", "商品説明", "商品説明(詳細)", "説明"));

    @Override
    public List<List<Column>> signatures() {
      return List.of(
          List.of(FIELDS.id(), FIELDS.title()),
          List.of(FIELDS.id(), FIELDS.facts()),
          List.of(FIELDS.sku(), FIELDS.title()),
          List.of(FIELDS.sku(), FIELDS.facts()));
    }

    @Override
    public Fields fields() {
      return FIELDS;
    }

    @Override
    public boolean isExport() {
      return false;
    }

    @Override
    public Description describe(Row row) {
      return new Description(
          row.optionalText(FIELDS.title()).orElse(""),
          row.optionalText(FIELDS.facts()).stream().toList());
    }
  }
}
