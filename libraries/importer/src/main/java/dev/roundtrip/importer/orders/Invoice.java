package dev.roundtrip.importer.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Money;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** All the rows of one order, which come to a sale or to a reason for skipping it. */
final class Invoice {
  private static final Map<OrderField, String> SANDBOX_FACTS =
      Map.of(
          OrderField.PAYMENT_METHOD, "pm_card_visa",
          OrderField.NAME, "Test Customer",
          OrderField.LINE1, "1-1 Test",
          OrderField.CITY, "Tokyo",
          OrderField.COUNTRY, "JP");
  private static final String SANDBOX_POSTAL_CODE = "100-0001";

  /** The same on every run, so that a file can be imported again. */
  private static final String NO_REFERENCE = "imported";

  private final Table table;
  private final String orderId;
  private final List<OrderRow> entries;
  private final boolean sandbox;
  private final boolean paid;
  private final Map<OrderField, OrderRow> firstToSay = new EnumMap<>(OrderField.class);
  private Optional<String> skip;

  Invoice(Table table, String orderId, List<OrderRow> entries, boolean sandbox, boolean paid) {
    this.table = table;
    this.orderId = orderId;
    this.entries = entries;
    this.sandbox = sandbox;
    this.paid = paid;
    this.skip = entries.stream().map(OrderRow::skip).filter(Objects::nonNull).findFirst();
    if (skip.isEmpty()) {
      entries.forEach(entry -> entry.facts().keySet().forEach(field -> agree(entry, field)));
    }
  }

  /** Why this is no order to place. */
  Optional<String> skip() {
    return skip.or(
            () ->
                exactTotal().signum() < 0 ? Optional.of("its total is negative") : Optional.empty())
        .or(() -> paid ? notPaidInFull() : Optional.empty());
  }

  private Optional<String> notPaidInFull() {
    if (fact(OrderField.PAID).isEmpty()) {
      return Optional.of("the file does not say that it is paid");
    }
    return fact(OrderField.AMOUNT_PAID)
        .filter(amount -> new BigDecimal(amount).compareTo(exactTotal()) != 0)
        .map(
            amount ->
                "the file shows %s paid of %s".formatted(amount, exactTotal().toPlainString()));
  }

  Order order(Optional<Currency> usualCurrency) {
    Currency currency =
        fact(OrderField.CURRENCY)
            .map(Currency::getInstance)
            .or(() -> usualCurrency)
            .orElseThrow(() -> invalid("has no currency. Give one, such as --currency GBP"));
    List<Line> lines = entries.stream().map(entry -> requireNonNull(entry.item())).toList();
    long amount = amount(currency);
    return new Order(
        orderId,
        lines,
        amount,
        currency.getCurrencyCode(),
        fact(OrderField.WAREHOUSE).orElse(Order.MAIN_WAREHOUSE),
        amount > 0 && !paid ? needed(OrderField.PAYMENT_METHOD) : null,
        fact(OrderField.CUSTOMER).orElse(null),
        lines.stream().anyMatch(Line::goods) ? address() : null,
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
          "order %s has another %s on line %d, and an order can have only one"
              .formatted(orderId, field, first.line()));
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
        .orElseThrow(
            () ->
                invalid(
                    ("has no %1$s, and only against the sandbox is one made up. Add it, or name its"
                            + " column with --column %1$s=HEADER")
                        .formatted(field)));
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
        fact(OrderField.PHONE).orElse(null));
  }

  /** The file's own total, which has tax and discounts in it, or else the sum of the lines. */
  private BigDecimal exactTotal() {
    return fact(OrderField.TOTAL)
        .map(BigDecimal::new)
        .orElseGet(
            () -> entries.stream().map(this::value).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  private BigDecimal value(OrderRow entry) {
    BigDecimal unitPrice = entry.unitPrice();
    if (unitPrice == null) {
      throw table.invalid(
          entry.line(),
          "there is no unitPrice, and order %s has no total. If a column holds one, give --column"
                  .formatted(orderId)
              + " unitPrice=HEADER or --column total=HEADER");
    }
    return unitPrice.multiply(BigDecimal.valueOf(requireNonNull(entry.item()).quantity()));
  }

  /** A sum is rounded once. A total of the file's own is charged exactly, or not at all. */
  private long amount(Currency currency) {
    BigDecimal exact = exactTotal().movePointRight(currency.getDefaultFractionDigits());
    BigDecimal rounded = exact.setScale(0, RoundingMode.HALF_UP);
    if (fact(OrderField.TOTAL).isPresent() && rounded.compareTo(exact) != 0) {
      throw invalid("has a total with more decimals than " + currency + " has");
    }
    if (rounded.compareTo(BigDecimal.valueOf(Order.MAX_AMOUNT)) > 0) {
      throw invalid("comes to over " + Money.text(Order.MAX_AMOUNT, currency.getCurrencyCode()));
    }
    return rounded.longValueExact();
  }

  private BadInputException invalid(String whatIsWrong) {
    return table.invalid(entries.get(0).line(), "order " + orderId + " " + whatIsWrong);
  }
}
