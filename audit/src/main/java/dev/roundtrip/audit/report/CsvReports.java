package dev.roundtrip.audit.report;

import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.books.Charge;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.base.Money;
import dev.roundtrip.base.Period;
import dev.roundtrip.tables.SpreadsheetCsv;
import java.io.OutputStream;
import java.util.Optional;

/**
 * An audit's rows, for a spreadsheet. Amounts are in major units. Each method closes the stream.
 */
public final class CsvReports {
  private CsvReports() {}

  /** One row for each charge, with the record of the charge and of what accounts for it. */
  public static void charges(Audit audit, OutputStream out) {
    Period period = audit.summary().period();
    try (var csv =
        new SpreadsheetCsv(
            out,
            "time",
            "orderId",
            "paymentId",
            "currency",
            "charged",
            "refunded",
            "settled",
            "outcome",
            "topic",
            "partition",
            "offset",
            "matchTime",
            "matchReference",
            "matchTopic",
            "matchPartition",
            "matchOffset",
            "recordedAs",
            "disputed",
            "owed",
            "forReturns")) {
      for (Charge charge : audit.charges()) {
        String currency = charge.currency();
        Position at = charge.position();
        Optional<Charge.Match> match = Optional.ofNullable(charge.match());
        Optional<Position> matchAt = match.map(Charge.Match::position);
        csv.row(
            period.local(charge.time()),
            charge.orderId(),
            charge.paymentId(),
            currency,
            Money.major(charge.amount(), currency),
            Money.major(charge.refunded(), currency),
            Money.major(charge.settled(), currency),
            charge.outcome(),
            at.topic(),
            at.partition(),
            at.offset(),
            match.map(found -> period.local(found.time())).orElse(null),
            match.map(Charge.Match::reference).orElse(null),
            matchAt.map(Position::topic).orElse(null),
            matchAt.map(Position::partition).orElse(null),
            matchAt.map(Position::offset).orElse(null),
            charge.recordedAs(),
            Money.major(charge.disputed(), currency),
            Money.major(charge.refunding() + charge.unpaid(), currency),
            Money.major(charge.forReturns(), currency));
      }
    }
  }

  public static void orders(Audit audit, OutputStream out) {
    Period period = audit.summary().period();
    try (var csv =
        new SpreadsheetCsv(
            out,
            "placedAt",
            "orderId",
            "status",
            "currency",
            "amount",
            "charged",
            "repaid",
            "waitingOn",
            "lastEvent",
            "updatedAt",
            "topic",
            "partition",
            "offset",
            "waiting",
            "authorised",
            "due",
            "disputed",
            "owed",
            "cancelledUnits",
            "returnedUnits",
            "restockedUnits")) {
      for (OrderState order : audit.orders()) {
        String currency = order.currency();
        Position at = order.position();
        csv.row(
            period.local(order.placedAt()),
            order.orderId(),
            order.status(),
            currency,
            Money.major(order.amount(), currency),
            Money.major(order.charged(), currency),
            Money.major(order.repaid(), currency),
            String.join(" ", order.waitingOn()),
            order.lastEvent(),
            period.local(order.updatedAt()),
            at.topic(),
            at.partition(),
            at.offset(),
            Money.major(order.waiting(), currency),
            Money.major(order.authorised(), currency),
            Money.major(order.due(), currency),
            Money.major(order.disputed(), currency),
            Money.major(order.owed(), currency),
            order.cancelledUnits(),
            order.returnedUnits(),
            order.restockedUnits());
      }
    }
  }

  public static void stock(Audit audit, OutputStream out) {
    try (var csv =
        new SpreadsheetCsv(
            out, "warehouse", "sku", "tracked", "onHand", "available", "confirming", "confirmed")) {
      for (StockLevel level : audit.summary().stock()) {
        csv.row(
            level.warehouse(),
            level.sku(),
            level.tracked(),
            level.onHand(),
            level.available(),
            level.confirming(),
            level.confirmed());
      }
    }
  }
}
