package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What any file may say to show that an order must not be charged. Only a status known to mean "not
 * yet paid" lets an order through, since a word that we do not know may well mean "paid".
 */
final class Marks {
  private static final Set<String> UNPAID =
      Set.of(
          "",
          "new",
          "open",
          "pending",
          "unpaid",
          "due",
          "pendingpayment",
          "awaitingpayment",
          "新規受付",
          "対応中",
          "未入金",
          "未払い",
          "入金待ち");
  private static final Set<String> NO = Set.of("", "no", "n", "false", "0", "00", "000");
  private static final List<Column> STATUSES =
      columns("paymentStatus", "financialStatus", "orderStatus", "入金状況", "ステータス");
  private static final Map<String, List<Column>> DEEDS =
      new TreeMap<>(
          Map.of(
              "paid", columns("paid", "paidAt", "paidDate", "datePaid", "入金日"),
              "refunded", columns("refunded", "refundedAt"),
              "cancelled", columns("cancelled", "canceled", "cancelledAt", "canceledAt"),
              "shipped", columns("shipped", "shippedAt", "発送日")));

  private Marks() {}

  /** Why the row's order must not be placed, given its main status. */
  static Optional<String> on(Row row, String status) {
    if (!UNPAID.contains(Column.key(status))) {
      return Optional.of(as(status));
    }
    for (Column other : STATUSES) {
      if (row.has(other) && !UNPAID.contains(Column.key(row.text(other)))) {
        return Optional.of(as(row.text(other)));
      }
    }
    for (Map.Entry<String, List<Column>> deed : DEEDS.entrySet()) {
      for (Column column : deed.getValue()) {
        if (row.has(column) && !NO.contains(Column.key(row.text(column)))) {
          return Optional.of(as(deed.getKey()));
        }
      }
    }
    return Optional.empty();
  }

  static String as(String status) {
    return "the file marks it as " + Row.shortened(status, 40);
  }

  private static List<Column> columns(String... names) {
    return Stream.of(names).map(Column::named).toList();
  }
}
