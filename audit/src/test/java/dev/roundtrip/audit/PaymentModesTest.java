package dev.roundtrip.audit;

import static dev.roundtrip.audit.TestLog.PRICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.roundtrip.audit.TestLog.Saga;
import dev.roundtrip.audit.books.AuditedEvent;
import dev.roundtrip.audit.books.EventChain;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.Finding.Kind;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.provider.ProviderFile;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.avro.AuthorisationReleased;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CaptureOverdue;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.avro.ChargeAbandoned;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.PaymentDue;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import dev.roundtrip.tables.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Money that is awaited, authorised, due, or recorded by a person. */
class PaymentModesTest {
  private final TestLog log = new TestLog();

  @Test
  void waitingAuthorisedDueAndChargedAreToldApart() {
    waiting("W", Mode.BUYER);
    authorised("A").ship().complete();
    dispatch(due("D"));
    record(waiting("T", Mode.TRANSFER)).charged("", PRICE).ship().complete();
    log.place("C").succeed();
    pass(Duration.ofDays(2));

    Summary summary = log.audit();

    assertThat(summary.findings()).isEmpty();
    assertThat(summary.currencies().get("JPY"))
        .isEqualTo(
            new Totals(2, 2 * PRICE, 2 * PRICE, 0, 0, 0, 0, 0, PRICE, PRICE, PRICE, PRICE, 0, 0));
    assertThat(summary.open()).extracting(OrderState::orderId).containsExactly("W");
    ByteArrayOutputStream reports = new ByteArrayOutputStream();
    try (Audit audit = Audit.run(log, Scope.of(Period.ALWAYS), ScanProgress.NONE)) {
      CsvReports.orders(audit, reports);
      CsvReports.charges(audit, reports);
      HtmlReport.write(audit, "en", reports);
    }
    assertThat(reports.toString(UTF_8).replace("\"", ""))
        .containsPattern(",W,PENDING,.*,5000,0,0,0,0,0,0,0\\R")
        .containsPattern(",A,COMPLETED,.*,0,5000,0,0,0,0,0,0\\R")
        .containsPattern(",D,DISPATCHED,.*,0,0,5000,0,0,0,0,0\\R")
        .containsPattern(",T,,JPY,5000,.*,bank-1,0,0,0\\R")
        .contains("Recorded as bank-1", "<td>JPY" + "<td class=n>5,000".repeat(3));
  }

  @Test
  void aWaitOrAnAuthorisationThatOutlivesItsTimeIsFound() {
    waiting("W", Mode.BUYER);
    authorised("A").ship().complete();
    pass(Duration.ofDays(8));

    assertThat(log.audit().findings())
        .extracting(Finding::orderId, Finding::kind)
        .containsExactly(
            tuple("A", Kind.AUTHORISATION_LAPSED), tuple("W", Kind.STOCK_NEVER_RETURNED));
  }

  @Test
  void goodsMayNotLeaveOnAnAuthorisation() {
    dispatch(authorised("UNCAPTURED").ship().complete());
    dispatch(capture(authorised("CAPTURED").ship().complete()));
    gone("CAPTURING");
    gone("OVERDUE").say(Route.PAYMENT, Signal.NOTE, Standing.STUCK, new CaptureOverdue());
    release(gone("RELEASED"), "RELEASED").release().fail();

    Summary summary = log.audit();

    assertThat(summary.findingCounts()).containsOnlyKeys(Kind.SHIPMENT_WITHOUT_PAYMENT);
    assertThat(summary.findings())
        .extracting(Finding::orderId)
        .containsExactly("OVERDUE", "RELEASED", "UNCAPTURED");
    assertThat(summary.open()).extracting(OrderState::orderId).containsExactly("CAPTURING");
  }

  @Test
  void moneyThatIsRecordedTooLateIsOwedUntilItIsSettled() {
    Saga late =
        record(
            waiting("T", Mode.TRANSFER)
                .giveUp(Route.PAYMENT, new PaymentFailed())
                .release()
                .fail());
    assertThat(log.audit().findings()).isEmpty();
    assertThat(log.audit().currencies().get("JPY").open()).isEqualTo(PRICE);
    assertThat(log.audit().openOrders()).isOne();

    late.say(Route.PAYMENT, Signal.NOTE, Standing.UNDOING, new LateChargeFound("", PRICE))
        .failToRefund();
    assertThat(log.audit().findingCounts())
        .containsOnlyKeys(Kind.CHARGE_WITHOUT_SHIPMENT_OR_REFUND);

    late.giveUp(Route.PAYMENT, new RefundSettled("back-1", PRICE));
    assertThat(log.audit().findings()).isEmpty();
    assertThat(log.audit().currencies().get("JPY").settled()).isEqualTo(PRICE);
  }

  @Test
  void recordedMoneyNeedsExactlyOneRecord() {
    waiting("NONE", Mode.TRANSFER).charged("", PRICE);
    record(record(waiting("TWO", Mode.TRANSFER))).charged("", PRICE);

    assertThat(log.audit().findings())
        .extracting(Finding::orderId, Finding::kind)
        .containsExactly(tuple("TWO", Kind.DOUBLE_CHARGE), tuple("NONE", Kind.IMPOSSIBLE_SEQUENCE));
  }

  @Test
  void onlyMoneyThatStripeTookIsReconciled(@TempDir Path folder) throws IOException {
    record(waiting("T", Mode.TRANSFER)).charged("", PRICE).ship().complete();
    authorised("HELD").ship().complete();
    waiting("JUST-PAID", Mode.BUYER);
    for (String id : List.of("FREED", "FREED-AS-REFUND", "TAKEN")) {
      release(authorised(id).giveUp(Route.SHIPPING, new ShippingFailed()), id).release().fail();
    }
    for (String id : List.of("UNPAID", "SLIPPED")) {
      waiting(id, Mode.BUYER).giveUp(Route.PAYMENT, new ChargeAbandoned()).release().fail();
    }
    Path file =
        Files.writeString(
            folder.resolve("payments.csv"),
            """
            id,Amount,Amount Refunded,Currency,Status,PaymentIntent ID
            ch_1,5000,0,jpy,Uncaptured,pi_HELD
            ch_2,5000,0,jpy,Paid,pi_JUST-PAID
            ch_3,5000,0,jpy,canceled,pi_FREED
            ch_4,5000,5000,jpy,Refunded,pi_FREED-AS-REFUND
            ch_5,5000,0,jpy,Paid,pi_TAKEN
            ,5000,,jpy,requires_payment_method,pi_UNPAID
            ch_6,5000,0,jpy,Paid,pi_SLIPPED
            """);

    Summary summary =
        log.audit(
            new Scope(Period.ALWAYS, null, ProviderFile.read(file, ReadOptions.DEFAULT), Set.of()));

    assertThat(summary.findingCounts()).containsOnly(Map.entry(Kind.UNRECORDED_CHARGE, 2L));
    assertThat(summary.findings().toString()).contains("pi_TAKEN", "pi_SLIPPED");
  }

  @Test
  void anUnknownEventLeavesTheHistoryIncompleteOnlyIfItIsAboutMoney() {
    assertThat(chainOfUnknownEvent(Route.SHIPPING).whole()).isTrue();
    assertThat(chainOfUnknownEvent(Route.PAYMENT).whole()).isFalse();
    assertThat(chainOfUnknownEvent(Route.PAYMENT).flaws())
        .extracting(Finding::kind)
        .containsExactly(Kind.UNKNOWN_EVENT);
  }

  private EventChain chainOfUnknownEvent(String step) {
    Context context = new Context(PRICE, "JPY", "main", log.now, null, Map.of());
    Event event =
        new Event(
            "N",
            step,
            1,
            null,
            log.now,
            "Novelty",
            Signal.NOTE,
            Standing.DONE,
            null,
            null,
            Route.STANDARD,
            null,
            context,
            null);
    return EventChain.of(List.of(new AuditedEvent(event, new Position(step, 0, 0), true)));
  }

  private void pass(Duration time) {
    log.now = log.now.plus(time);
  }

  private Saga waiting(String id, Mode mode) {
    Terms terms = Terms.of(mode, Capture.CHECKOUT).payableBy(log.now.plus(Duration.ofDays(3)));
    return log.place(id, Route.STANDARD, terms)
        .reserve()
        .say(
            Route.PAYMENT,
            Signal.NOTE,
            Standing.AWAITING,
            new PaymentAwaited(mode.manual() ? "" : "pi_" + id));
  }

  private Saga authorised(String id) {
    Terms terms =
        Terms.of(Mode.CHARGE, Capture.DISPATCH).lapsingAt(log.now.plus(Duration.ofDays(7)));
    return log.place(id, Route.STANDARD, terms)
        .reserve()
        .startCharge()
        .say(Route.PAYMENT, Signal.DONE, Standing.DONE, new Authorised("pi_" + id, PRICE));
  }

  private Saga due(String id) {
    return log.place(id, Route.STANDARD, Terms.of(Mode.ON_DELIVERY, Capture.CHECKOUT))
        .reserve()
        .say(Route.PAYMENT, Signal.DONE, Standing.DONE, new PaymentDue(PRICE))
        .ship()
        .complete();
  }

  private Saga gone(String id) {
    return authorised(id)
        .ship()
        .complete()
        .say(Route.SHIPPING, Signal.NOTE, Standing.DONE, new CancelRefused())
        .say(Route.ORDER, Signal.NOTE, Standing.UNDOING, new CaptureRequested("shipping"));
  }

  private static Saga capture(Saga order) {
    return order.say(Route.PAYMENT, Signal.NOTE, Standing.DONE, new Charged("pi_1", PRICE));
  }

  private static Saga release(Saga order, String id) {
    return order
        .say(Route.PAYMENT, Signal.GAVE_UP, Standing.IN_DOUBT, new PaymentFailed())
        .say(
            Route.PAYMENT,
            Signal.NOTE,
            Standing.CLOSED,
            new AuthorisationReleased("pi_" + id, PRICE));
  }

  private static Saga record(Saga order) {
    return order.say(
        Route.ORDER, Signal.NOTE, Standing.WORKING, new PaymentRecorded("shop", "bank-1"));
  }

  private static void dispatch(Saga order) {
    order.say(Route.ORDER, Signal.NOTE, Standing.DONE, new Dispatched("warehouse"));
  }
}
