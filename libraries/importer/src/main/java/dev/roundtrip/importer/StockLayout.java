package dev.roundtrip.importer;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One program's way of writing stock as rows. */
interface StockLayout {
  /** A file has this layout if it has all the columns of one of these. */
  List<List<Column>> signatures();

  Column sku();

  /** All that it reads, the SKU included. */
  List<Column> columns();

  /**
   * Whether a shop's program wrote the file. Such programs allow a product with no SKU, a SKU that
   * is used twice and a count below zero, which in a hand-made file are mistakes.
   */
  default boolean isExport() {
    return true;
  }

  /** Whether the program writes a column of these words, which does not bear on the count. */
  default boolean isFamiliar(String words) {
    return false;
  }

  /** Why the row holds no count. */
  default Optional<Remark> passOver(Table table, Row row, String sku) {
    return Optional.empty();
  }

  /** Null if the SKU never runs out. */
  @Nullable Long onHand(Table table, Row row);

  /** The column that {@link #onHand} takes its number from. */
  Column countIn(Row row);

  /** Whether the program goes on selling it below zero. */
  default boolean takesBackOrders(Row row) {
    return false;
  }

  /** Roundtrip's own layout, which the user's choice of columns fits to any other file. */
  final class Own implements StockLayout {
    static final Column SKU = Column.named("sku", "StockCode", "Variant SKU", "商品コード");
    static final Column ON_HAND =
        Column.named(
            "onHand",
            "On hand (current)",
            "stock",
            "quantity",
            "qty",
            "Variant Inventory Qty",
            "在庫数");

    @Override
    public List<List<Column>> signatures() {
      return List.of(columns());
    }

    @Override
    public Column sku() {
      return SKU;
    }

    @Override
    public List<Column> columns() {
      return List.of(SKU, ON_HAND);
    }

    @Override
    public boolean isExport() {
      return false;
    }

    @Override
    public Long onHand(Table table, Row row) {
      return row.wholeNumber(ON_HAND);
    }

    @Override
    public Column countIn(Row row) {
      return ON_HAND;
    }
  }
}
