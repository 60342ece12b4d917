package dev.roundtrip.importer.orders;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.tables.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one row says. An order is all the entries with its id.
 *
 * @param facts what the row says of its whole order
 * @param figures its amounts besides the price and the total
 * @param unread the columns that hold something here, are not read, and may matter
 * @param skip why the order must not be placed; a row that has this says nothing else
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record OrderRow(
    long line,
    @Nullable Line item,
    @Nullable BigDecimal unitPrice,
    Map<OrderField, String> facts,
    Map<OrderField, BigDecimal> figures,
    List<String> unread,
    @Nullable String skip) {

  static OrderRow skipping(Row row, String reason) {
    return new OrderRow(row.line(), null, null, Map.of(), Map.of(), List.of(), reason);
  }
}
