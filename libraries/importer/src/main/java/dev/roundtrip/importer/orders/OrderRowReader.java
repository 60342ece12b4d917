package dev.roundtrip.importer.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.importer.Ids;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one file's rows under one layout, and checks each against the order service's limits. */
final class OrderRowReader implements Layout.Sheet {
  private static final Pattern SPACES = Pattern.compile("[\\s\\u00A0]+");
  private static final List<OrderField> IDS = List.of(OrderField.CUSTOMER, OrderField.WAREHOUSE);

  private final Layout layout;
  private final OrderFileFormat format;
  private final Map<OrderField, Column> columns = new EnumMap<>(OrderField.class);
  private final Set<OrderField> required = EnumSet.noneOf(OrderField.class);

  OrderRowReader(Layout layout, OrderFileFormat format) {
    this.layout = layout;
    this.format = format;
    Stream.of(OrderField.values()).forEach(field -> columns.put(field, field.column()));
    columns.putAll(layout.columns());
    required.addAll(layout.required());
    // A column that was given to one field is no longer another's by its name.
    Set<String> given =
        format.columns().values().stream().map(Column::key).collect(Collectors.toSet());
    OrderField.ADDRESS.stream()
        .filter(field -> given.contains(Column.key(column(field).toString())))
        .forEach(field -> columns.put(field, Column.named("shipping " + field)));
    format
        .columns()
        .forEach(
            (name, header) -> {
              columns.put(OrderField.named(name), Column.named(header));
              required.add(OrderField.named(name));
            });
  }

  boolean takesPaidOrders() {
    return format.paid();
  }

  Layout layout() {
    return layout;
  }

  /** Another program's file must have its own SKU column, whatever has been mapped. */
  List<Column> requiredColumns() {
    return Stream.concat(
            required.stream().map(this::column),
            Stream.ofNullable(layout.columns().get(OrderField.SKU)))
        .distinct()
        .toList();
  }

  @Override
  public Column column(OrderField field) {
    return requireNonNull(columns.get(field));
  }

  String orderId(Row row) {
    return Ids.checked(row, OrderField.ORDER_ID.toString(), row.id(column(OrderField.ORDER_ID)));
  }

  /** The currency of the orders that name none. */
  Optional<Currency> usualCurrency() {
    return Optional.ofNullable(format.currency())
        .or(() -> Optional.ofNullable(layout.usualCurrency()))
        .map(
            code ->
                currencyOf(code)
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "--currency " + code + " is not an ISO 4217 code, such as JPY.")));
  }

  OrderRow read(Row row, Optional<Currency> usualCurrency) {
    Optional<Currency> own =
        row.optionalText(column(OrderField.CURRENCY)).map(code -> currency(row));
    Optional<Currency> currency = own.or(() -> usualCurrency);
    long quantity = row.wholeNumber(column(OrderField.QUANTITY));
    BigDecimal unitPrice = money(row, OrderField.UNIT_PRICE, currency);
    BigDecimal total = money(row, OrderField.TOTAL, currency);
    Marks marks = new Marks(row, layout.status(this, row), this);
    Optional<String> skip =
        (format.paid() ? marks.againstPlacingAsPaid() : marks.againstCharging())
            .or(() -> layout.skip(this, row))
            .or(() -> noSale(row, quantity, unitPrice));
    if (skip.isPresent()) {
      return OrderRow.skipping(row, skip.get());
    }
    if (quantity > Order.MAX_QUANTITY) {
      throw row.invalid(column(OrderField.QUANTITY), "is over %,d".formatted(Order.MAX_QUANTITY));
    }
    Map<OrderField, String> facts = facts(row);
    own.ifPresent(named -> facts.put(OrderField.CURRENCY, named.getCurrencyCode()));
    if (total != null) {
      facts.put(OrderField.TOTAL, total.stripTrailingZeros().toPlainString());
    }
    if (format.paid()) {
      addPayment(row, marks, currency, facts);
    }
    String sku = Ids.checked(row, OrderField.SKU.toString(), layout.sku(this, row));
    return new OrderRow(row.line(), new Line(sku, quantity, goods(row)), unitPrice, facts, null);
  }

  private void addPayment(
      Row row, Marks marks, Optional<Currency> currency, Map<OrderField, String> facts) {
    facts.remove(OrderField.PAYMENT_METHOD);
    BigDecimal amount = money(row, OrderField.AMOUNT_PAID, currency);
    if (amount != null) {
      facts.put(OrderField.AMOUNT_PAID, amount.stripTrailingZeros().toPlainString());
    }
    if (amount != null || marks.showPayment()) {
      facts.put(OrderField.PAID, "yes");
    }
    OrderField reference = OrderField.PAYMENT_REFERENCE;
    if (row.has(column(reference))) {
      facts.put(reference, Ids.checked(row, reference.toString(), row.id(column(reference))));
    }
  }

  private boolean goods(Row row) {
    return layout.goods(this, row) && !format.notGoods().contains(layout.sku(this, row));
  }

  private Optional<String> noSale(Row row, long quantity, @Nullable BigDecimal unitPrice) {
    if (quantity <= 0) {
      return Optional.of(
          "line %d has quantity %d: a return or a write-off, not a sale"
              .formatted(row.line(), quantity));
    }
    return unitPrice != null && unitPrice.signum() < 0 && (goods(row) || !layout.allowsDiscounts())
        ? Optional.of("line " + row.line() + " has a negative price")
        : Optional.empty();
  }

  private Map<OrderField, String> facts(Row row) {
    Map<OrderField, String> facts = new EnumMap<>(OrderField.class);
    for (OrderField field : IDS) {
      if (row.has(column(field))) {
        facts.put(field, Ids.checked(row, field.toString(), row.id(column(field))));
      }
    }
    for (OrderField field : OrderField.ADDRESS) {
      if (row.has(column(field))) {
        facts.put(field, addressPart(row, field));
      }
    }
    row.optionalText(column(OrderField.PAYMENT_METHOD))
        .ifPresent(token -> facts.put(OrderField.PAYMENT_METHOD, token));
    if (row.has(column(OrderField.WEIGHT_GRAMS))) {
      facts.put(OrderField.WEIGHT_GRAMS, Long.toString(weight(row)));
    }
    layout.amend(this, row, facts);
    if (!facts.containsKey(OrderField.LINE1)) {
      // Without a street these are no address: a product's name, say, or a market.
      facts.keySet().removeAll(Set.of(OrderField.NAME, OrderField.COUNTRY));
    }
    facts.computeIfPresent(OrderField.COUNTRY, (field, name) -> country(row, name));
    facts.forEach(
        (field, text) -> {
          if (text.length() > Order.MAX_TEXT) {
            throw row.invalid("%s has over %d characters".formatted(field, Order.MAX_TEXT));
          }
        });
    return facts;
  }

  private String addressPart(Row row, OrderField field) {
    if (field == OrderField.POSTAL_CODE || field == OrderField.PHONE) {
      // Exports put an apostrophe before these to keep them text.
      return SPACES.matcher(row.id(column(field)).replaceFirst("^'", "")).replaceAll(" ");
    }
    return SPACES.matcher(row.text(column(field))).replaceAll(" ");
  }

  private long weight(Row row) {
    long grams = row.wholeNumber(column(OrderField.WEIGHT_GRAMS));
    if (grams < 1 || grams > Order.MAX_MEASURE) {
      throw row.invalid(
          column(OrderField.WEIGHT_GRAMS), "is not from 1 to %,d".formatted(Order.MAX_MEASURE));
    }
    return grams;
  }

  private String country(Row row, String name) {
    return CountryNames.codeOf(name)
        .orElseThrow(
            () -> row.invalid(column(OrderField.COUNTRY), "is no country. Use a code such as JP"));
  }

  private @Nullable BigDecimal money(Row row, OrderField field, Optional<Currency> currency) {
    Column column = column(field);
    if (!row.has(column)) {
      return null;
    }
    return currency.isPresent() ? row.money(column, currency.get()) : row.decimal(column);
  }

  private Currency currency(Row row) {
    Column column = column(OrderField.CURRENCY);
    return currencyOf(row.text(column))
        .orElseThrow(() -> row.invalid(column, "is not an ISO 4217 code, such as JPY"));
  }

  private static Optional<Currency> currencyOf(String code) {
    try {
      return Optional.of(Currency.getInstance(Column.key(code).toUpperCase(Locale.ROOT)))
          .filter(currency -> currency.getDefaultFractionDigits() >= 0);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
