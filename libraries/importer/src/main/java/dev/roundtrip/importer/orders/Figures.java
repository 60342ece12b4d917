package dev.roundtrip.importer.orders;

import static dev.roundtrip.importer.orders.OrderField.DISCOUNT;
import static dev.roundtrip.importer.orders.OrderField.EXTRAS;
import static dev.roundtrip.importer.orders.OrderField.LINE_TOTAL;
import static dev.roundtrip.importer.orders.OrderField.SUBTOTAL;
import static dev.roundtrip.importer.orders.OrderField.TAX;
import static dev.roundtrip.importer.orders.OrderField.UNIT_PRICE;
import static java.math.BigDecimal.ZERO;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.roundtrip.tables.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What an order's rows say of its money: what it comes to, and whether they agree on that. */
final class Figures {
  private final Table table;
  private final OrderRowReader reader;
  private final String orderId;
  private final List<OrderRow> rows;
  private final Optional<BigDecimal> ownTotal;

  Figures(
      Table table,
      OrderRowReader reader,
      String orderId,
      List<OrderRow> rows,
      Optional<BigDecimal> ownTotal) {
    this.table = table;
    this.reader = reader;
    this.orderId = orderId;
    this.rows = rows;
    this.ownTotal = ownTotal;
  }

  /**
   * The file's own total. Without one, it is the lines and the extras that the user has mapped: a
   * header does not say whether a tax is in the prices already.
   */
  BigDecimal total() {
    return ownTotal.orElseGet(
        () ->
            EXTRAS.stream()
                .filter(reader::isMapped)
                .map(this::ofOrder)
                .reduce(lines(), BigDecimal::add));
  }

  void check(Currency currency) {
    // The file's program may have rounded each line.
    BigDecimal slack =
        BigDecimal.valueOf(rows.size(), currency.getDefaultFractionDigits())
            .multiply(new BigDecimal("0.5"));
    if (ownTotal.isPresent()) {
      checkTotal(ownTotal.get(), slack);
      return;
    }
    for (OrderRow row : rows) {
      BigDecimal said = row.figures().get(LINE_TOTAL);
      if (said != null && differ(said, value(row), slack)) {
        disagree(row.line(), LINE_TOTAL, said, value(row));
      }
    }
    if (said(SUBTOTAL).findAny().isPresent()
        && readings(SUBTOTAL).stream()
            .allMatch(said -> differ(said, lines(), slack) && differ(said, total(), slack))) {
      disagree(rows.get(0).line(), SUBTOTAL, readings(SUBTOTAL).get(0), lines());
    }
  }

  private void checkTotal(BigDecimal total, BigDecimal slack) {
    long line = rows.get(0).line();
    List<BigDecimal> sums = sums();
    if (sums.isEmpty() || sums.stream().anyMatch(sum -> !differ(total, sum, slack))) {
      return;
    }
    if (isPriced()
        && rows.size() > 1
        && rows.stream().allMatch(row -> !differ(total, value(row), slack))) {
      table.fault(
          line, "", OrderPhrases.TOTAL_OF_A_LINE.with(orderId, plain(total), plain(lines())));
      return;
    }
    // It may be postage with no column, but as well a total in pence, or rows that are missing.
    String ignoring =
        Stream.of(UNIT_PRICE, LINE_TOTAL, SUBTOTAL)
            .map(reader::column)
            .filter(table::has)
            .map(table::nameOf)
            .collect(joining(","));
    table.fault(
        line,
        "",
        OrderPhrases.TOTAL_DISAGREES.with(orderId, plain(total), plain(sums.get(0)), ignoring));
  }

  /** Each total that the other figures allow, the plainest first. */
  private List<BigDecimal> sums() {
    List<BigDecimal> sums = new ArrayList<>();
    // Postage and discounts may be lines as well as columns.
    boolean asLines = rows.stream().anyMatch(row -> !requireNonNull(row.item()).goods());
    if (isPriced()) {
      sums.addAll(withExtras(lines(), asLines ? EXTRAS : Set.of(TAX)));
    }
    if (rows.stream().allMatch(row -> row.figures().containsKey(LINE_TOTAL))) {
      BigDecimal goods = said(LINE_TOTAL).reduce(ZERO, BigDecimal::add);
      sums.addAll(withExtras(goods, asLines ? EXTRAS : Set.of(TAX, DISCOUNT)));
    }
    if (said(SUBTOTAL).findAny().isPresent()) {
      readings(SUBTOTAL).forEach(goods -> sums.addAll(withExtras(goods, Set.of(TAX, DISCOUNT))));
    }
    return sums;
  }

  private List<BigDecimal> withExtras(BigDecimal goods, Set<OrderField> maybeIncluded) {
    List<BigDecimal> sums = List.of(goods);
    for (OrderField extra : EXTRAS) {
      List<BigDecimal> amounts = new ArrayList<>(readings(extra));
      if (maybeIncluded.contains(extra)) {
        amounts.add(ZERO);
      }
      sums = sums.stream().flatMap(sum -> amounts.stream().map(sum::add)).distinct().toList();
    }
    return sums;
  }

  /** A figure on several rows is the order's own, repeated, or each line's share. */
  private List<BigDecimal> readings(OrderField field) {
    return List.of(said(field).findFirst().orElse(ZERO), said(field).reduce(ZERO, BigDecimal::add));
  }

  private BigDecimal ofOrder(OrderField field) {
    List<OrderRow> saying = rows.stream().filter(row -> figure(row, field).signum() != 0).toList();
    for (OrderRow row : saying) {
      if (figure(row, field).compareTo(figure(saying.get(0), field)) != 0) {
        throw table.invalid(
            row.line(),
            field.toString(),
            OrderPhrases.TWO_VALUES.with(orderId, field, saying.get(0).line()));
      }
    }
    return readings(field).get(0);
  }

  /** Files write a discount with either sign. */
  private Stream<BigDecimal> said(OrderField field) {
    return rows.stream()
        .map(row -> figure(row, field))
        .filter(amount -> amount.signum() != 0)
        .map(amount -> field == DISCOUNT ? amount.abs().negate() : amount);
  }

  private static BigDecimal figure(OrderRow row, OrderField field) {
    return row.figures().getOrDefault(field, ZERO);
  }

  private boolean isPriced() {
    return rows.stream().allMatch(row -> row.unitPrice() != null);
  }

  private BigDecimal lines() {
    return rows.stream().map(this::value).reduce(ZERO, BigDecimal::add);
  }

  private BigDecimal value(OrderRow row) {
    BigDecimal unitPrice = row.unitPrice();
    if (unitPrice == null) {
      throw table.invalid(row.line(), "", OrderPhrases.NO_PRICE.with(orderId));
    }
    return unitPrice.multiply(BigDecimal.valueOf(requireNonNull(row.item()).quantity()));
  }

  private void disagree(long line, OrderField field, BigDecimal said, BigDecimal sum) {
    String header = table.nameOf(reader.column(field));
    table.fault(line, header, OrderPhrases.FIGURE_DISAGREES.with(header, plain(said), plain(sum)));
  }

  private static boolean differ(BigDecimal one, BigDecimal other, BigDecimal slack) {
    return one.subtract(other).abs().compareTo(slack) > 0;
  }

  private static String plain(BigDecimal amount) {
    return amount.stripTrailingZeros().toPlainString();
  }
}
