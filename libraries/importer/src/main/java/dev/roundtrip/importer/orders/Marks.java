package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What any file may say of an order's payment and shipment. Only words that we know let an order
 * through, since any other may well mean the opposite of what the import needs.
 */
final class Marks {
  /** An order is under way. Of a payment, these mean that it has not been made. */
  private static final Set<String> OPEN = Set.of("", "new", "open", "新規受付", "対応中");

  private static final Set<String> UNPAID =
      Set.of("pending", "unpaid", "due", "pendingpayment", "awaitingpayment", "未入金", "未払い", "入金待ち");
  private static final Set<String> PAID = Set.of("paid", "入金済み", "入金済", "支払済み", "支払済", "支払い済み");
  private static final Set<String> UNSHIPPED =
      Set.of("unfulfilled", "unshipped", "notshipped", "pending", "未発送", "未出荷", "発送待ち");
  private static final Set<String> YES = Set.of("yes", "y", "true", "1", "はい", "済", "済み");
  private static final Pattern NO = Pattern.compile("0*|no|n|false");

  /** Three numbers with marks between them, which no amount is. */
  private static final Pattern DAY = Pattern.compile("\\d{1,4}[-/.年]\\d{1,2}[-/.月]\\d{1,4}.*");

  private static final List<Column> PAYMENT_STATUSES =
      columns("paymentStatus", "financialStatus", "入金状況");
  private static final List<Column> ORDER_STATUSES = columns("orderStatus", "ステータス");
  private static final List<Column> SHIPPING_STATUSES =
      columns(
          "fulfillmentStatus",
          "fulfilmentStatus",
          "shippingStatus",
          "lineitemFulfillmentStatus",
          "発送状況",
          "出荷状況");
  private static final List<Column> PAYMENT_TIMES =
      columns("paidAt", "paidDate", "datePaid", "paidOn", "paidOnDate", "paymentDate", "入金日");
  private static final Map<String, List<Column>> DEEDS =
      new TreeMap<>(
          Map.of(
              "refunded",
                  columns("refunded", "refundedAt", "refundedAmount", "amountRefunded", "返金額"),
              "cancelled", columns("cancelled", "canceled", "cancelledAt", "canceledAt"),
              "shipped",
                  columns(
                      "shipped",
                      "shippedAt",
                      "shippedDate",
                      "dateShipped",
                      "shippedOn",
                      "shippedOnDate",
                      "fulfilledAt",
                      "発送日",
                      "出荷日")));

  private final Row row;
  private final String status;
  private final Column paidFlag;
  private final Column amountPaid;
  private final Column balance;

  /** {@code status} is the order's main status, in words. */
  Marks(Row row, String status, Layout.Sheet sheet) {
    this.row = row;
    this.status = status;
    this.paidFlag = sheet.column(OrderField.PAID);
    this.amountPaid = sheet.column(OrderField.AMOUNT_PAID);
    this.balance = sheet.column(OrderField.BALANCE);
  }

  /** Those that it reads besides the fields'. */
  static List<Column> allColumns() {
    return Stream.concat(
            Stream.of(PAYMENT_STATUSES, ORDER_STATUSES, SHIPPING_STATUSES, PAYMENT_TIMES),
            DEEDS.values().stream())
        .flatMap(List::stream)
        .toList();
  }

  /** Whether the file has any column that could show an order as paid. */
  static boolean canShowPayment(Table table, Layout.Sheet sheet) {
    return Stream.of(
            Stream.of(OrderField.STATUS, OrderField.PAID, OrderField.AMOUNT_PAID)
                .map(sheet::column)
                .toList(),
            PAYMENT_STATUSES,
            ORDER_STATUSES,
            PAYMENT_TIMES)
        .flatMap(List::stream)
        .anyMatch(table::has);
  }

  /** Why the row's order must not be charged. */
  Optional<String> againstCharging() {
    return Stream.concat(orderStatuses(), texts(PAYMENT_STATUSES))
        .filter(text -> !among(OPEN, text) && !among(UNPAID, text))
        .findFirst()
        .or(
            () ->
                affirms(List.of(paidFlag, amountPaid)) || affirms(PAYMENT_TIMES)
                    ? Optional.of("paid")
                    : Optional.empty())
        .or(this::deed)
        .or(() -> shipments().findFirst())
        .map(Marks::as);
  }

  /** Why the row's order must not be placed as paid, whatever else the file says of it. */
  Optional<String> againstPlacingAsPaid() {
    return Stream.of(
            orderStatuses().filter(text -> !among(OPEN, text) && !among(PAID, text)),
            texts(PAYMENT_STATUSES).filter(text -> !among(PAID, text)),
            texts(List.of(paidFlag))
                .filter(text -> !meansPaid(text))
                .map(text -> isNo(text) ? "unpaid" : "paid: " + text),
            texts(PAYMENT_TIMES)
                .filter(text -> !isTime(text) && !meansPaid(text))
                .map(text -> isNo(text) ? "unpaid" : text),
            deed().stream(),
            shipments(),
            texts(List.of(balance)).filter(text -> !isNo(text)).map(text -> "not paid in full"))
        .flatMap(marks -> marks)
        .findFirst()
        .map(Marks::as);
  }

  /** Whether a row with nothing {@link #againstPlacingAsPaid against it} says that it is paid. */
  boolean showPayment() {
    return Stream.concat(orderStatuses(), texts(PAYMENT_STATUSES))
            .anyMatch(text -> among(PAID, text))
        || affirms(List.of(paidFlag))
        || affirms(PAYMENT_TIMES);
  }

  private Optional<String> deed() {
    return DEEDS.entrySet().stream()
        .filter(deed -> affirms(deed.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private Stream<String> shipments() {
    return texts(SHIPPING_STATUSES).filter(text -> !among(UNSHIPPED, text) && !among(OPEN, text));
  }

  private Stream<String> orderStatuses() {
    return Stream.concat(Stream.of(status), texts(ORDER_STATUSES));
  }

  private boolean affirms(List<Column> columns) {
    return texts(columns).anyMatch(text -> !isNo(text));
  }

  private Stream<String> texts(List<Column> columns) {
    return columns.stream().filter(row::has).map(row::text);
  }

  private static boolean meansPaid(String text) {
    return among(YES, text) || among(PAID, text) || (DAY.matcher(text).matches() && !isNo(text));
  }

  /**
   * Which day it is does not matter, so it is not read: a date in any spelling has these digits.
   */
  private static boolean isTime(String text) {
    return !isNo(text) && text.chars().filter(Character::isDigit).count() >= 4;
  }

  static boolean isNo(String text) {
    return NO.matcher(Column.key(text)).matches();
  }

  private static boolean among(Set<String> words, String text) {
    return words.contains(Column.key(text));
  }

  static String as(String status) {
    return "the file marks it as " + Row.shortened(status, 40);
  }

  private static List<Column> columns(String... names) {
    return Stream.of(names).map(Column::named).toList();
  }
}
