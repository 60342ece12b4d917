package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One program's way of writing orders as rows. What it does not override is as in our own. */
interface Layout {
  String name();

  /** Where its fields are, if not in their usual columns. */
  Map<OrderField, Column> columns();

  /** A file has this layout if it has all of these. */
  List<OrderField> required();

  /** The columns that it reads besides its fields'. */
  default List<Column> otherColumns() {
    return List.of();
  }

  /** Whether the program writes a column of these words, which says nothing more of an order. */
  default boolean isFamiliar(String words) {
    return false;
  }

  /** Why the row's order must not be placed, beyond what {@link Marks} finds in any file. */
  default Optional<String> skip(Sheet sheet, Row row) {
    return Optional.empty();
  }

  /** The order's status in words, or empty. */
  default String status(Sheet sheet, Row row) {
    return row.optionalText(sheet.column(OrderField.STATUS)).orElse("");
  }

  default @Nullable String usualCurrency() {
    return null;
  }

  /** Whether a line that is not goods may have a negative price. */
  default boolean allowsDiscounts() {
    return true;
  }

  default String sku(Sheet sheet, Row row) {
    return row.id(sheet.column(OrderField.SKU));
  }

  default boolean goods(Sheet sheet, Row row) {
    return !row.has(sheet.column(OrderField.GOODS)) || row.flag(sheet.column(OrderField.GOODS));
  }

  /** Corrects or completes what the row says of its order. */
  default void amend(Sheet sheet, Row row, Map<OrderField, String> facts) {}

  /** The columns of one file. */
  @FunctionalInterface
  interface Sheet {
    Column column(OrderField field);
  }

  /** Roundtrip's own layout, which {@code --column} fits to any other file. */
  record Own() implements Layout {
    @Override
    public String name() {
      return "Roundtrip";
    }

    @Override
    public Map<OrderField, Column> columns() {
      return Map.of();
    }

    @Override
    public List<OrderField> required() {
      return List.of(OrderField.ORDER_ID, OrderField.SKU, OrderField.QUANTITY);
    }
  }
}
