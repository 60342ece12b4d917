package dev.roundtrip.importer.orders;

import static java.util.Map.entry;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Shopify's orders export. Only an order's first row has its status, total and address. */
final class Shopify implements Layout {
  private static final Column ITEM_NAME = Column.named("Lineitem name");
  private static final Column REFUNDED = Column.named("Refunded Amount");
  private static final Pattern FAMILIAR =
      Pattern.compile(
          "(billing|payment|lineitem|tax \\d+) .*|shipping (street|province name|method)|discount code"
              + "|location|phone|next payment due at|created at|id|source|vendor|accepts marketing");

  @Override
  public String name() {
    return "Shopify";
  }

  @Override
  public Map<OrderField, Column> columns() {
    return Map.ofEntries(
        entry(OrderField.ORDER_ID, Column.named("Name")),
        entry(OrderField.SKU, Column.named("Lineitem sku")),
        entry(OrderField.QUANTITY, Column.named("Lineitem quantity")),
        entry(OrderField.UNIT_PRICE, Column.named("Lineitem price")),
        entry(OrderField.COMPANY, Column.named("Shipping Company")),
        entry(OrderField.GOODS, Column.named("Lineitem requires shipping")),
        entry(OrderField.STATUS, Column.named("Financial Status")),
        // Shopify's own Payment Method names a gateway, and cannot be charged.
        entry(OrderField.PAYMENT_METHOD, Column.named("Payment Token")),
        entry(OrderField.CUSTOMER, Column.named("Email")),
        entry(OrderField.NAME, Column.named("Shipping Name")),
        entry(OrderField.LINE1, Column.named("Shipping Address1")),
        entry(OrderField.LINE2, Column.named("Shipping Address2")),
        entry(OrderField.CITY, Column.named("Shipping City")),
        entry(OrderField.STATE, Column.named("Shipping Province")),
        entry(OrderField.POSTAL_CODE, Column.named("Shipping Zip")),
        entry(OrderField.COUNTRY, Column.named("Shipping Country")),
        entry(OrderField.PHONE, Column.named("Shipping Phone")));
  }

  @Override
  public List<OrderField> required() {
    return List.of(
        OrderField.ORDER_ID,
        OrderField.SKU,
        OrderField.QUANTITY,
        OrderField.TOTAL,
        OrderField.STATUS);
  }

  @Override
  public Optional<String> skip(Sheet sheet, Row row) {
    if (row.has(REFUNDED) && row.decimal(REFUNDED).signum() != 0) {
      return Optional.of(Marks.as("refunded"));
    }
    if (row.has(sheet.column(OrderField.TOTAL)) && !row.has(sheet.column(OrderField.STATUS))) {
      return Optional.of("the file does not say whether it is paid");
    }
    return Optional.empty();
  }

  @Override
  public boolean isFamiliar(String words) {
    return FAMILIAR.matcher(words).matches();
  }

  /** A product need not have a SKU. It then goes by its name. */
  @Override
  public String sku(Sheet sheet, Row row) {
    return row.id(row.has(sheet.column(OrderField.SKU)) ? sheet.column(OrderField.SKU) : ITEM_NAME);
  }
}
