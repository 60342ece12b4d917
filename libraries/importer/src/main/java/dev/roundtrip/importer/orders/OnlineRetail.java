package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The invoice lines of the Online Retail data set, which has no addresses and no currency. */
final class OnlineRetail implements Layout {
  private static final Pattern NOT_GOODS =
      Pattern.compile("POST|DOT|C2|M|m|D|S|B|BANK CHARGES|AMAZONFEE|CRUK|gift_.*");

  @Override
  public String name() {
    return "Online Retail";
  }

  @Override
  public Map<OrderField, Column> columns() {
    return Map.of(
        OrderField.ORDER_ID, Column.named("InvoiceNo", "Invoice"),
        OrderField.SKU, Column.named("StockCode"));
  }

  @Override
  public List<OrderField> required() {
    return List.of(OrderField.ORDER_ID, OrderField.SKU, OrderField.QUANTITY, OrderField.UNIT_PRICE);
  }

  @Override
  public Optional<String> skip(Sheet sheet, Row row) {
    if (row.text(sheet.column(OrderField.ORDER_ID)).matches("[Cc][0-9]+")) {
      return Optional.of("it is a cancellation");
    }
    return Optional.empty();
  }

  @Override
  public boolean allowsDiscounts() {
    return false;
  }

  @Override
  public boolean goods(Sheet sheet, Row row) {
    return !NOT_GOODS.matcher(sku(sheet, row)).matches();
  }
}
