package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Column;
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
  SHIPPED("shipped"),
  CANCELLED("cancelled"),
  REFUNDED("refunded"),
  TOTAL("total", "orderTotal"),
  LINE_TOTAL("lineTotal", "itemTotal", "lineAmount", "amount"),
  SUBTOTAL("subtotal", "itemSubtotal", "orderValue"),
  SHIPPING(
      "shipping",
      "postage",
      "orderShipping",
      "shippingCost",
      "shippingFee",
      "shippingAmount",
      "shippingAndHandling"),
  TAX("tax", "taxes", "vat", "taxAmount", "salesTax", "orderSalesTax"),
  FEE("fee", "duties", "handling"),
  DISCOUNT("discount", "discountAmount", "orderDiscount"),
  BALANCE("balance", "outstandingBalance", "balanceDue", "amountDue", "未入金額"),
  CURRENCY("currency"),
  PAYMENT_METHOD("paymentMethod"),
  CUSTOMER("customer", "customerId"),
  WAREHOUSE("warehouse"),
  WEIGHT_GRAMS("weightGrams"),
  NAME(shippedTo("name")),
  LINE1(shippedTo("line1", "address1", "address", "addressLine1", "street")),
  LINE2(shippedTo("line2", "address2", "addressLine2")),
  CITY(shippedTo("city")),
  STATE(shippedTo("state", "province")),
  POSTAL_CODE(shippedTo("postalCode", "postcode", "zip", "zipCode")),
  COUNTRY(shippedTo("country")),
  PHONE(shippedTo("phone")),
  COMPANY(shippedTo("company"));

  static final Set<OrderField> FIGURES =
      Collections.unmodifiableSet(EnumSet.range(LINE_TOTAL, BALANCE));
  static final Set<OrderField> EXTRAS =
      Collections.unmodifiableSet(EnumSet.range(SHIPPING, DISCOUNT));

  /** What an order's amount is worked out from or checked by. No column holds two of them. */
  static final Set<OrderField> TERMS =
      Set.of(QUANTITY, UNIT_PRICE, TOTAL, LINE_TOTAL, SUBTOTAL, SHIPPING, TAX, FEE, DISCOUNT);

  static final Set<OrderField> ADDRESS = Collections.unmodifiableSet(EnumSet.range(NAME, COMPANY));

  @SuppressWarnings("ImmutableEnumChecker") // A column never changes.
  private final Column column;

  OrderField(String name, String... otherNames) {
    this(Column.named(name, otherNames));
  }

  OrderField(Column column) {
    this.column = column;
  }

  /** Each name, also as in {@code Ship To Zip}. */
  private static Column shippedTo(String... names) {
    return Column.named(
        names[0],
        Stream.of("", "shipping", "shipTo", "ship", "delivery")
            .flatMap(prefix -> Stream.of(names).map(name -> prefix + name))
            .toArray(String[]::new));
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
