package dev.roundtrip.importer.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.importer.Ids;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.UnreadColumns;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one file's rows under one layout, and checks each against the order service's limits. */
final class OrderRowReader implements Layout.Sheet {
  private static final Pattern SPACES = Pattern.compile("[\\s\\u00A0]+");
  private static final Pattern CURRENCY_SIGN = Pattern.compile("[\\p{Sc}円]");
  private static final List<OrderField> IDS = List.of(OrderField.CUSTOMER, OrderField.WAREHOUSE);

  private final Layout layout;
  private final OrderFileFormat format;
  private final Map<OrderField, Column> columns = new EnumMap<>(OrderField.class);
  private final Set<OrderField> mapped = EnumSet.noneOf(OrderField.class);

  OrderRowReader(Layout layout, OrderFileFormat format) {
    this.layout = layout;
    this.format = format;
    Stream.of(OrderField.values()).forEach(field -> columns.put(field, field.column()));
    layout
        .columns()
        .forEach((field, column) -> columns.put(field, column.holding(field.toString())));
    Stream.of(OrderField.values())
        .filter(field -> choices().maps(field.column()))
        .forEach(mapped::add);
    // A column that was given to one field is no longer another's by its name.
    List<Column> terms = OrderField.TERMS.stream().map(this::column).toList();
    OrderField.TERMS.forEach(
        field -> columns.put(field, choices().apartFrom(column(field), terms)));
    Set<String> given =
        choices().headers().values().stream().map(Column::key).collect(Collectors.toSet());
    OrderField.ADDRESS.stream()
        .filter(field -> given.contains(Column.key(column(field).toString())))
        .forEach(
            field ->
                columns.put(field, Column.named("shipping " + field).holding(field.toString())));
  }

  private ColumnChoices choices() {
    return format.table().columns();
  }

  boolean isMapped(OrderField field) {
    return mapped.contains(field);
  }

  /** The columns that an order goes by. An extra that is not mapped only checks the total. */
  List<Column> columnsRead() {
    Stream<Column> ofFields =
        Stream.of(OrderField.values())
            .filter(field -> isMapped(field) || !OrderField.EXTRAS.contains(field))
            .filter(
                field -> isMapped(field) || format.paid() || field != OrderField.PAYMENT_REFERENCE)
            .map(this::column);
    return Stream.of(ofFields, layout.otherColumns().stream(), Marks.allColumns().stream())
        .flatMap(some -> some)
        .toList();
  }

  /** Each finds one fault that a row may have. */
  List<Consumer<Row>> checks(Optional<Currency> usualCurrency) {
    return List.of(
        row -> row.wholeNumber(column(OrderField.QUANTITY)),
        row -> money(row, OrderField.UNIT_PRICE, ownCurrency(row).or(() -> usualCurrency)),
        row -> money(row, OrderField.TOTAL, ownCurrency(row).or(() -> usualCurrency)),
        this::sku,
        this::facts);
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
            layout.required().stream().map(this::column),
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
  Optional<Currency> usualCurrency(Path file) {
    return Optional.ofNullable(format.currency())
        .or(() -> Optional.ofNullable(layout.usualCurrency()))
        .map(
            code ->
                currencyOf(code)
                    .orElseThrow(
                        () ->
                            new RefusedFileException(
                                file, OrderPhrases.BAD_USUAL_CURRENCY.with(code))));
  }

  OrderRow read(Row row, Optional<Currency> usualCurrency, UnreadColumns unread) {
    Optional<Currency> own = ownCurrency(row);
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
      throw row.invalid(
          column(OrderField.QUANTITY), OrderPhrases.TOO_MANY_UNITS.with(Order.MAX_QUANTITY));
    }
    Map<OrderField, String> facts = facts(row);
    own.ifPresent(named -> facts.put(OrderField.CURRENCY, named.getCurrencyCode()));
    if (total != null) {
      facts.put(OrderField.TOTAL, total.stripTrailingZeros().toPlainString());
    }
    if (format.paid()) {
      addPayment(row, marks, currency, facts);
    }
    List<String> mayMatter =
        unread.thatMatterIn(row).entrySet().stream()
            .filter(cell -> !Marks.isNo(CURRENCY_SIGN.matcher(cell.getValue()).replaceAll("")))
            .map(Map.Entry::getKey)
            .toList();
    Line line = new Line(sku(row), quantity, goods(row));
    return new OrderRow(
        row.line(), line, unitPrice, facts, figures(row, currency), mayMatter, null);
  }

  private String sku(Row row) {
    return Ids.checked(row, OrderField.SKU.toString(), layout.sku(this, row));
  }

  private Optional<Currency> ownCurrency(Row row) {
    return row.optionalText(column(OrderField.CURRENCY)).map(code -> currency(row));
  }

  private Map<OrderField, BigDecimal> figures(Row row, Optional<Currency> currency) {
    Map<OrderField, BigDecimal> figures = new EnumMap<>(OrderField.class);
    for (OrderField field : OrderField.FIGURES) {
      // A column named Shipping may as well say Express.
      boolean isFigure = row.hasNumber(column(field)) || isMapped(field);
      BigDecimal amount = isFigure ? money(row, field, currency) : null;
      if (amount != null) {
        figures.put(field, amount.stripTrailingZeros());
      }
    }
    return figures;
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
      facts.keySet().removeAll(Set.of(OrderField.NAME, OrderField.COUNTRY, OrderField.COMPANY));
    }
    facts.computeIfPresent(OrderField.COUNTRY, (field, name) -> country(row, name));
    facts.computeIfPresent(
        OrderField.POSTAL_CODE,
        (field, code) -> PostalCodes.restored(code, facts.getOrDefault(OrderField.COUNTRY, "")));
    facts.forEach(
        (field, text) -> {
          if (text.length() > Order.MAX_TEXT) {
            throw row.invalid(column(field), OrderPhrases.TOO_LONG.with(Order.MAX_TEXT));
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
          column(OrderField.WEIGHT_GRAMS), OrderPhrases.BAD_WEIGHT.with(Order.MAX_MEASURE));
    }
    return grams;
  }

  private String country(Row row, String name) {
    return CountryNames.codeOf(name)
        .orElseThrow(() -> row.invalid(column(OrderField.COUNTRY), OrderPhrases.NO_COUNTRY.with()));
  }

  private @Nullable BigDecimal money(Row row, OrderField field, Optional<Currency> currency) {
    Column column = column(field);
    if (!row.has(column)) {
      return null;
    }
    if (currency.isEmpty() && CURRENCY_SIGN.matcher(row.text(column)).find()) {
      throw row.invalid(column, OrderPhrases.WHICH_CURRENCY.with());
    }
    return currency.isPresent() ? row.money(column, currency.get()) : row.decimal(column);
  }

  private Currency currency(Row row) {
    Column column = column(OrderField.CURRENCY);
    return currencyOf(row.text(column))
        .orElseThrow(() -> row.invalid(column, OrderPhrases.NO_CURRENCY_CODE.with()));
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
