package dev.roundtrip.importer.orders;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.Column;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** What a column of an order file can hold. */
enum OrderField {
  ORDER_ID("orderId", "orderNumber", "orderNo", "order"),
  SKU("sku"),
  QUANTITY("quantity", "qty"),
  UNIT_PRICE("unitPrice", "price"),
  GOODS("goods"),
  STATUS("status"),
  PAID("paid"),
  AMOUNT_PAID("amountPaid", "paidAmount", "入金額"),
  PAYMENT_REFERENCE("paymentReference", "transactionId", "paymentId"),
  TOTAL("total", "orderTotal"),
  CURRENCY("currency"),
  PAYMENT_METHOD("paymentMethod"),
  CUSTOMER("customer", "customerId"),
  WAREHOUSE("warehouse"),
  WEIGHT_GRAMS("weightGrams"),
  NAME("name"),
  LINE1("line1", "address1", "address"),
  LINE2("line2", "address2"),
  CITY("city"),
  STATE("state"),
  POSTAL_CODE("postalCode", "postcode", "zip"),
  COUNTRY("country"),
  PHONE("phone");

  static final Set<OrderField> ADDRESS = Collections.unmodifiableSet(EnumSet.range(NAME, PHONE));

  @SuppressWarnings("ImmutableEnumChecker") // A column never changes.
  private final Column column;

  OrderField(String name, String... otherNames) {
    this.column = Column.named(name, otherNames);
  }

  /** The field that {@code --column} means by this name. */
  static OrderField named(String name) {
    return Stream.of(values())
        .filter(field -> Column.key(field.toString()).equals(Column.key(name)))
        .findAny()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--column knows no field named %s. Use one of %s."
                        .formatted(name, Arrays.toString(values()))));
  }

  /** Its column in Roundtrip's own layout. */
  Column column() {
    return column;
  }

  @Override
  public String toString() {
    return column.toString();
  }
}
