package dev.roundtrip.cli.orderfiles;

import static java.util.Map.entry;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Shopify's orders export. Only an order's first row has its status, total and address. */
final class Shopify implements Layout {
  private static final Column ITEM_NAME = Column.named("Lineitem name");
  private static final Column FULFILMENT = Column.named("Fulfillment Status");
  private static final Column REFUNDED = Column.named("Refunded Amount");

  @Override
  public String name() {
    return "Shopify";
  }

  @Override
  public Map<Field, Column> columns() {
    return Map.ofEntries(
        entry(Field.ORDER_ID, Column.named("Name")),
        entry(Field.SKU, Column.named("Lineitem sku")),
        entry(Field.QUANTITY, Column.named("Lineitem quantity")),
        entry(Field.GOODS, Column.named("Lineitem requires shipping")),
        entry(Field.STATUS, Column.named("Financial Status")),
        // Shopify's own Payment Method names a gateway, and cannot be charged.
        entry(Field.PAYMENT_METHOD, Column.named("Payment Token")),
        entry(Field.CUSTOMER, Column.named("Email")),
        entry(Field.NAME, Column.named("Shipping Name")),
        entry(Field.LINE1, Column.named("Shipping Address1")),
        entry(Field.LINE2, Column.named("Shipping Address2")),
        entry(Field.CITY, Column.named("Shipping City")),
        entry(Field.STATE, Column.named("Shipping Province")),
        entry(Field.POSTAL_CODE, Column.named("Shipping Zip")),
        entry(Field.COUNTRY, Column.named("Shipping Country")),
        entry(Field.PHONE, Column.named("Shipping Phone")));
  }

  @Override
  public List<Field> required() {
    return List.of(Field.ORDER_ID, Field.SKU, Field.QUANTITY, Field.TOTAL, Field.STATUS);
  }

  @Override
  public Optional<String> skip(Sheet sheet, Row row) {
    if (row.has(REFUNDED) && row.decimal(REFUNDED).signum() != 0) {
      return Optional.of(Marks.as("refunded"));
    }
    if (row.has(sheet.column(Field.TOTAL)) && !row.has(sheet.column(Field.STATUS))) {
      return Optional.of("the file does not say whether it is paid");
    }
    return row.optionalText(FULFILMENT)
        .filter(status -> !Set.of("unfulfilled", "pending").contains(Column.key(status)))
        .map(Marks::as);
  }

  /** A product need not have a SKU. It then goes by its name. */
  @Override
  public String sku(Sheet sheet, Row row) {
    return row.id(row.has(sheet.column(Field.SKU)) ? sheet.column(Field.SKU) : ITEM_NAME);
  }
}
