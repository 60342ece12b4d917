package dev.roundtrip.cli.orderfiles;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.Ids;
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
  private static final List<Field> IDS = List.of(Field.CUSTOMER, Field.WAREHOUSE);

  private final Layout layout;
  private final OrderFileFormat format;
  private final Map<Field, Column> columns = new EnumMap<>(Field.class);
  private final Set<Field> required = EnumSet.noneOf(Field.class);

  OrderRowReader(Layout layout, OrderFileFormat format) {
    this.layout = layout;
    this.format = format;
    Stream.of(Field.values()).forEach(field -> columns.put(field, field.column()));
    columns.putAll(layout.columns());
    required.addAll(layout.required());
    // A column that was given to one field is no longer another's by its name.
    Set<String> given =
        format.columns().values().stream().map(Column::key).collect(Collectors.toSet());
    Field.ADDRESS.stream()
        .filter(field -> given.contains(Column.key(column(field).toString())))
        .forEach(field -> columns.put(field, Column.named("shipping " + field)));
    format.columns().forEach(
        (name, header) -> {
          columns.put(Field.named(name), Column.named(header));
          required.add(Field.named(name));
        });
  }

  Layout layout() {
    return layout;
  }

  /** Another program's file must have its own SKU column, whatever has been mapped. */
  List<Column> requiredColumns() {
    return Stream.concat(
            required.stream().map(this::column), Stream.ofNullable(layout.columns().get(Field.SKU)))
        .distinct()
        .toList();
  }

  @Override
  public Column column(Field field) {
    return requireNonNull(columns.get(field));
  }

  String orderId(Row row) {
    return Ids.checked(row, Field.ORDER_ID.toString(), row.id(column(Field.ORDER_ID)));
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
    Optional<Currency> own = row.optionalText(column(Field.CURRENCY)).map(code -> currency(row));
    Optional<Currency> currency = own.or(() -> usualCurrency);
    long quantity = row.wholeNumber(column(Field.QUANTITY));
    BigDecimal unitPrice = money(row, Field.UNIT_PRICE, currency);
    BigDecimal total = money(row, Field.TOTAL, currency);
    Optional<String> skip =
        Marks.on(row, layout.status(this, row))
            .or(() -> layout.skip(this, row))
            .or(() -> noSale(row, quantity, unitPrice));
    if (skip.isPresent()) {
      return OrderRow.skipping(row, skip.get());
    }
    if (quantity > Order.MAX_QUANTITY) {
      throw row.invalid(column(Field.QUANTITY), "is over %,d".formatted(Order.MAX_QUANTITY));
    }
    Map<Field, String> facts = facts(row);
    own.ifPresent(named -> facts.put(Field.CURRENCY, named.getCurrencyCode()));
    if (total != null) {
      facts.put(Field.TOTAL, total.stripTrailingZeros().toPlainString());
    }
    String sku = Ids.checked(row, Field.SKU.toString(), layout.sku(this, row));
    return new OrderRow(row.line(), new Line(sku, quantity, goods(row)), unitPrice, facts, null);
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

  private Map<Field, String> facts(Row row) {
    Map<Field, String> facts = new EnumMap<>(Field.class);
    for (Field field : IDS) {
      if (row.has(column(field))) {
        facts.put(field, Ids.checked(row, field.toString(), row.id(column(field))));
      }
    }
    for (Field field : Field.ADDRESS) {
      if (row.has(column(field))) {
        facts.put(field, addressPart(row, field));
      }
    }
    row.optionalText(column(Field.PAYMENT_METHOD))
        .ifPresent(token -> facts.put(Field.PAYMENT_METHOD, token));
    if (row.has(column(Field.WEIGHT_GRAMS))) {
      facts.put(Field.WEIGHT_GRAMS, Long.toString(weight(row)));
    }
    layout.amend(this, row, facts);
    if (!facts.containsKey(Field.LINE1)) {
      // Without a street these are no address: a product's name, say, or a market.
      facts.keySet().removeAll(Set.of(Field.NAME, Field.COUNTRY));
    }
    facts.computeIfPresent(Field.COUNTRY, (field, name) -> country(row, name));
    facts.forEach(
        (field, text) -> {
          if (text.length() > Order.MAX_TEXT) {
            throw row.invalid("%s has over %d characters".formatted(field, Order.MAX_TEXT));
          }
        });
    return facts;
  }

  private String addressPart(Row row, Field field) {
    if (field == Field.POSTAL_CODE || field == Field.PHONE) {
      // Exports put an apostrophe before these to keep them text.
      return SPACES.matcher(row.id(column(field)).replaceFirst("^'", "")).replaceAll(" ");
    }
    return SPACES.matcher(row.text(column(field))).replaceAll(" ");
  }

  private long weight(Row row) {
    long grams = row.wholeNumber(column(Field.WEIGHT_GRAMS));
    if (grams < 1 || grams > Order.MAX_MEASURE) {
      throw row.invalid(
          column(Field.WEIGHT_GRAMS), "is not from 1 to %,d".formatted(Order.MAX_MEASURE));
    }
    return grams;
  }

  private String country(Row row, String name) {
    return Countries.codeOf(name)
        .orElseThrow(
            () -> row.invalid(column(Field.COUNTRY), "is no country. Use a code such as JP"));
  }

  private @Nullable BigDecimal money(Row row, Field field, Optional<Currency> currency) {
    Column column = column(field);
    if (!row.has(column)) {
      return null;
    }
    return currency.isPresent() ? row.money(column, currency.get()) : row.decimal(column);
  }

  private Currency currency(Row row) {
    Column column = column(Field.CURRENCY);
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
