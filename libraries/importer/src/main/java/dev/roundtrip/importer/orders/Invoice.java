package dev.roundtrip.importer.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Countries;
import dev.roundtrip.base.Money;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Table;
import dev.roundtrip.tables.UnreadColumns;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the rows of one order, which come to a sale or to a reason for skipping it. */
final class Invoice {
  private static final Map<OrderField, String> SANDBOX_FACTS =
      Map.of(
          OrderField.PAYMENT_METHOD, "pm_card_visa",
          OrderField.NAME, "Test Customer",
          OrderField.LINE1, "1-1 Test",
          OrderField.CITY, "Tokyo",
          OrderField.COUNTRY, "JP");
  private static final List<OrderField> NEEDED_OF_AN_ADDRESS =
      List.of(OrderField.NAME, OrderField.LINE1, OrderField.CITY, OrderField.COUNTRY);
  private static final String SANDBOX_POSTAL_CODE = "100-0001";

  /** The same on every run, so that a file can be imported again. */
  private static final String NO_REFERENCE = "imported";

  private final Table table;
  private final String orderId;
  private final Figures figures;
  private final List<OrderRow> entries;
  private final boolean sandbox;
  private final boolean paid;
  private final Map<OrderField, OrderRow> firstToSay = new EnumMap<>(OrderField.class);
  private Optional<String> skip;

  Invoice(
      Table table, OrderRowReader reader, String orderId, List<OrderRow> entries, boolean sandbox) {
    this.table = table;
    this.orderId = orderId;
    this.entries = entries;
    this.sandbox = sandbox;
    this.paid = reader.takesPaidOrders();
    this.skip = entries.stream().map(OrderRow::skip).filter(Objects::nonNull).findFirst();
    if (skip.isEmpty()) {
      entries.forEach(entry -> entry.facts().keySet().forEach(field -> agree(entry, field)));
    }
    this.figures =
        new Figures(table, reader, orderId, entries, fact(OrderField.TOTAL).map(BigDecimal::new));
  }

  /** Why this is no order to place. */
  Optional<String> skip() {
    return skip.or(
            () ->
                figures.total().signum() < 0
                    ? Optional.of("its total is negative")
                    : Optional.empty())
        .or(() -> paid ? notPaidInFull() : notDueInFull());
  }

  private Optional<String> notDueInFull() {
    return entries.stream()
        .flatMap(entry -> Stream.ofNullable(entry.figures().get(OrderField.BALANCE)))
        .filter(due -> due.compareTo(figures.total()) != 0)
        .findFirst()
        .map(
            due ->
                "the file shows %s due of %s"
                    .formatted(due.toPlainString(), figures.total().toPlainString()));
  }

  /** Gives the table a fault for each column that is not read and could change this order. */
  void checkUnread(UnreadColumns unread) {
    for (OrderRow entry : skip.isEmpty() ? entries : List.<OrderRow>of()) {
      for (String name : entry.unread()) {
        if (Bearing.of(UnreadColumns.wordsOf(name)) != Bearing.PRICE) {
          unread.refuse(entry.line(), name);
        } else if (fact(OrderField.TOTAL).isEmpty()) {
          unread.refuse(entry.line(), name, OrderPhrases.UNREAD_MONEY);
        }
      }
    }
  }

  /** Gives the table every fault that keeps this from being an {@link #order}. */
  void check(Optional<Currency> usualCurrency) {
    table.attempt(() -> figures.check(currency(usualCurrency)));
    table.attempt(() -> paymentMethod(amount(currency(usualCurrency))));
    if (hasGoods()) {
      NEEDED_OF_AN_ADDRESS.forEach(field -> table.attempt(() -> needed(field)));
      fact(OrderField.COUNTRY)
          .filter(Countries::needsPostalCode)
          .filter(
              country ->
                  fact(OrderField.LINE1).isPresent() && fact(OrderField.POSTAL_CODE).isEmpty())
          .ifPresent(
              country ->
                  table.fault(firstLine(), "", OrderPhrases.NO_POSTAL_CODE.with(orderId, country)));
    }
  }

  List<Line> lines() {
    return entries.stream().map(entry -> requireNonNull(entry.item())).toList();
  }

  private boolean hasGoods() {
    return lines().stream().anyMatch(Line::goods);
  }

  private Currency currency(Optional<Currency> usualCurrency) {
    return fact(OrderField.CURRENCY)
        .map(Currency::getInstance)
        .or(() -> usualCurrency)
        .orElseThrow(() -> invalid("", OrderPhrases.NO_CURRENCY.with(orderId)));
  }

  private @Nullable String paymentMethod(long amount) {
    return amount > 0 && !paid ? needed(OrderField.PAYMENT_METHOD) : null;
  }

  private Optional<String> notPaidInFull() {
    if (fact(OrderField.PAID).isEmpty()) {
      return Optional.of("the file does not say that it is paid");
    }
    return fact(OrderField.AMOUNT_PAID)
        .filter(amount -> new BigDecimal(amount).compareTo(figures.total()) != 0)
        .map(
            amount ->
                "the file shows %s paid of %s".formatted(amount, figures.total().toPlainString()));
  }

  Order order(Optional<Currency> usualCurrency) {
    Currency currency = currency(usualCurrency);
    long amount = amount(currency);
    return new Order(
        orderId,
        lines(),
        amount,
        currency.getCurrencyCode(),
        fact(OrderField.WAREHOUSE).orElse(Order.MAIN_WAREHOUSE),
        paymentMethod(amount),
        fact(OrderField.CUSTOMER).orElse(null),
        hasGoods() ? address() : null,
        fact(OrderField.WEIGHT_GRAMS)
            .map(grams -> new Order.Parcel(Long.parseLong(grams), null, null, null))
            .orElse(null),
        paid
            ? Order.Payment.paidUnder(fact(OrderField.PAYMENT_REFERENCE).orElse(NO_REFERENCE))
            : null);
  }

  private void agree(OrderRow entry, OrderField field) {
    OrderRow first = firstToSay.computeIfAbsent(field, unsaid -> entry);
    if (Objects.equals(first.facts().get(field), entry.facts().get(field))) {
      return;
    }
    if (!OrderField.ADDRESS.contains(field)) {
      throw table.invalid(
          entry.line(),
          field.toString(),
          OrderPhrases.TWO_VALUES.with(orderId, field, first.line()));
    }
    skip =
        Optional.of(
            "lines %d and %d go to different addresses (%s)"
                .formatted(first.line(), entry.line(), field));
  }

  private Optional<String> fact(OrderField field) {
    return Optional.ofNullable(firstToSay.get(field)).map(entry -> entry.facts().get(field));
  }

  private String needed(OrderField field) {
    return fact(field)
        .or(() -> Optional.ofNullable(sandbox ? SANDBOX_FACTS.get(field) : null))
        .orElseThrow(() -> invalid(field.toString(), OrderPhrases.LACKS.with(orderId, field)));
  }

  private Order.Address address() {
    return new Order.Address(
        needed(OrderField.NAME),
        needed(OrderField.LINE1),
        fact(OrderField.LINE2).orElse(null),
        needed(OrderField.CITY),
        fact(OrderField.STATE).orElse(null),
        fact(OrderField.POSTAL_CODE)
            .orElse(fact(OrderField.LINE1).isEmpty() ? SANDBOX_POSTAL_CODE : ""),
        needed(OrderField.COUNTRY),
        fact(OrderField.PHONE).orElse(null),
        fact(OrderField.COMPANY).orElse(null),
        null);
  }

  /** A sum is rounded once. A total of the file's own is charged exactly, or not at all. */
  private long amount(Currency currency) {
    BigDecimal exact = figures.total().movePointRight(currency.getDefaultFractionDigits());
    BigDecimal rounded = exact.setScale(0, RoundingMode.HALF_UP);
    if (fact(OrderField.TOTAL).isPresent() && rounded.compareTo(exact) != 0) {
      throw invalid("", OrderPhrases.TOO_PRECISE.with(orderId, currency));
    }
    if (rounded.compareTo(BigDecimal.valueOf(Order.MAX_AMOUNT)) > 0) {
      throw invalid(
          "",
          OrderPhrases.TOO_DEAR.with(
              orderId, Money.text(Order.MAX_AMOUNT, currency.getCurrencyCode())));
    }
    return rounded.longValueExact();
  }

  private long firstLine() {
    return entries.get(0).line();
  }

  private RefusedFileException invalid(String subject, Remark cause) {
    return table.invalid(firstLine(), subject, cause);
  }
}
