package dev.roundtrip.audit;

import static dev.roundtrip.audit.TestLog.PRICE;
import static dev.roundtrip.audit.TestLog.TWO_MUGS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.audit.TestLog.Saga;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.Finding.Kind;
import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.avro.AddressChangeRequested;
import dev.roundtrip.avro.AddressChanged;
import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.ChangeFailed;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeSettled;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.LinesCancelRequested;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.ParcelPacked;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.Restocked;
import dev.roundtrip.avro.ReturnAnnounced;
import dev.roundtrip.avro.ReturnCancelled;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.avro.StockSet;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The books of orders that have parcels, changes, returns and disputes. See docs/parts.md. */
class PartsTest {
  private static final String NEXT_WEEK = "2026-11-22T12:00:00Z";
  private static final String BY = "test";
  private static final List<OrderLine> A_MUG = mugs(1);
  private static final List<OrderLine> A_POT = List.of(new OrderLine("POT", 1L, true, null));
  private static final List<OrderLine> A_POT_IN_OSAKA =
      List.of(new OrderLine("POT", 1L, true, "osaka"));

  private final TestLog log = new TestLog();
  private long osakaSequence;

  @Test
  void aWholeLifeBalancesAndIsReported() {
    Saga order = log.place("A").succeed();
    cancel(order, A_MUG, 1000).refunded(1000).released(A_MUG);
    refund(order, 300)
        .refunded(300)
        .stuck()
        .payment(Standing.CLOSED, new RefundSettled("bank", 300L));
    Run address = begin(order, Part.Kind.ADDRESS, 0).order(new AddressChangeRequested(BY));
    firstParcel(order)
        .order(new VoidRequested(BY))
        .shipping(Standing.CLOSED, new ShipmentCancelled());
    address.order(new AddressChanged());
    pack(order, A_MUG).labelled().dispatched(A_MUG).handedOver(A_MUG);
    order.say(Route.ORDER, Signal.NOTE, Standing.DONE, new Dispatched(BY));
    announce(order, A_MUG, 2000).order(new ReturnCancelled(BY));
    announce(order, A_MUG, 2000)
        .labelled()
        .order(new ReturnReceived(A_MUG, BY))
        .refunded(2000)
        .restocked(A_MUG);
    provider(order)
        .found(new RefundFound("re_hand", 200L))
        .found(new RefundFound("re_bad", 50L))
        .found(new FoundRefundFailed("re_bad", 50L))
        .disputed(400);

    Summary summary = log.at(NEXT_WEEK).audit();

    assertThat(summary.findings()).isEmpty();
    assertThat(summary.statuses()).containsOnlyKeys("DISPATCHED");
    assertThat(summary.currencies())
        .containsEntry(
            "JPY", new Totals(1, PRICE, 1100, 3200, 300, 0, 0, 3200, 0, 0, 0, 0, 400, 2000));
    assertThat(summary.stock())
        .containsExactly(new StockLevel("main", "MUG", true, 100, 100, 0, 0));
    assertThat(summary.open())
        .singleElement()
        .satisfies(open -> assertThat(open.waitingOn()).containsExactly(Route.PAYMENT));
    assertThat(lastRow(CsvReports::charges))
        .contains(",5000,3200,300,SHIPPED,")
        .endsWith(",400,0,2000");
    assertThat(lastRow(CsvReports::orders)).endsWith(",400,0,1,1,1");
  }

  @Test
  void aWholeCancellationRefundsWhatRemains() {
    Saga order = log.place("A").succeed();
    cancel(order, A_MUG, 1000).refunded(1000).released(A_MUG);
    Run slow = refund(order, 500);
    Run overtaken = cancel(order, A_MUG, 100);
    voidAll(order).refund(3500).giveUp(Route.INVENTORY, new Released(A_MUG, ++log.stockSequence));
    overtaken.payment(Standing.CLOSED, new NothingToRefund()).released(List.of());
    cancelled(order);

    assertThat(log.audit().findings()).isEmpty();
    assertThat(totals().open()).isEqualTo(500);

    slow.refunded(500);
    assertThat(log.at(NEXT_WEEK).audit().findings()).isEmpty();
    assertThat(log.audit().open()).isEmpty();
    assertThat(totals().refunded()).isEqualTo(PRICE);
  }

  @Test
  void aRefundWaitsForADisputeHoweverLongThatTakes() {
    Saga order = log.place("A").succeed();
    provider(order).disputed(1000);
    refund(order, 500).payment(Standing.UNDOING, new RefundDelayed());

    assertThat(log.at(NEXT_WEEK).audit().findings()).isEmpty();
    assertThat(totals())
        .extracting(Totals::shipped, Totals::disputed, Totals::open)
        .containsExactly(3500L, 1000L, 500L);
  }

  @Test
  void aLostDisputeAccountsForTheMoneyUntilItIsWonAfterAll() {
    Saga order = log.place("A").succeed();
    Run provider =
        provider(order).found(new DisputeLost("dp", PRICE)).found(new DisputeSettled("noted"));
    cancelled(voidAll(order).giveUp(Route.PAYMENT, new NothingToRefund()).release());
    assertThat(log.audit().findings()).isEmpty();
    assertThat(lastRow(CsvReports::charges)).contains(",DISPUTED,");

    provider.say(Route.PAYMENT, Standing.STUCK, Standing.SURPLUS, new DisputeWon("dp", PRICE));
    assertThat(log.audit().findings()).singleElement().asString().contains("pay it out");

    provider.found(new SurplusSettled("bank", PRICE));
    assertThat(log.audit().findings()).isEmpty();
  }

  @Test
  void twoWarehousesAreCountedApartAndAShortShelfIsNoFinding() {
    Saga order = inTwoWarehouses(true);
    Context osaka = inOsaka(order.context());
    countPots(-5, 0);
    order.say(
        osaka,
        Route.INVENTORY,
        Signal.NOTE,
        Standing.STUCK,
        Standing.SHORT_ON_SHELF,
        new StockShort(A_POT));
    assertThat(log.at(NEXT_WEEK).audit().findings()).isEmpty();
    assertThat(log.audit().open())
        .singleElement()
        .satisfies(open -> assertThat(open.waitingOn()).containsExactly(Route.INVENTORY));

    Run parcel = pack(order, A_POT_IN_OSAKA).labelled().dispatched(A_POT_IN_OSAKA);
    new Run(order, inOsaka(parcel.context())).inventory(new HandedOver(A_POT, ++osakaSequence));
    new Run(order, osaka).inventory(new StockCovered());

    Summary summary = log.audit();
    assertThat(summary.findings()).isEmpty();
    assertThat(summary.open()).isEmpty();
    assertThat(summary.statuses()).containsOnlyKeys("COMPLETED");
    assertThat(summary.stock())
        .containsExactly(
            new StockLevel("main", "MUG", true, 100, 98, 0, 2),
            new StockLevel("osaka", "POT", true, 0, 0, 0, 0));
  }

  @Test
  void aRefusedCancellationLeavesAnOrderInParcelsStanding() {
    Saga order = inTwoWarehouses(true);
    Run gone = pack(order, A_MUG).labelled();
    order.giveUp(Route.ORDER, new CancelRequested(BY));
    gone.shipping(Standing.DONE, new CancelRefused());
    order.say(Route.SHIPPING, Signal.NOTE, Standing.DONE, new CancelRefused());
    gone.dispatched(A_MUG).handedOver(A_MUG);

    Summary summary = log.at(NEXT_WEEK).audit();
    assertThat(summary.findings()).isEmpty();
    assertThat(summary.open()).isEmpty();
    assertThat(summary.statuses()).containsOnlyKeys("COMPLETED");
  }

  @Test
  void aReductionLowersTheCaptureAndStillReconciles() {
    Saga order = reducedBy(1000);
    assertThat(totals().authorised()).isEqualTo(4000);

    order.say(Route.PAYMENT, Signal.NOTE, Standing.DONE, new Charged("pi_A", 4000L));
    refund(order, 500).refunded(500);

    assertThat(against(4000, 500, 0, true)).isEmpty();
    assertThat(against(PRICE, 500, 0, false)).isEmpty();
    assertThat(against(PRICE, 1500, 0, false)).isEmpty();
    assertThat(against(PRICE, 500, 0, true)).containsExactly(Kind.PROVIDER_DISAGREES);
    assertThat(against(PRICE, 700, 0, false)).containsExactly(Kind.PROVIDER_DISAGREES);
    assertThat(against(4000, 500, 4000, true)).containsExactly(Kind.PROVIDER_DISAGREES);
  }

  @Test
  void aCaptureOfNothingIsOnNoList() {
    reducedBy(PRICE).say(Route.PAYMENT, Signal.NOTE, Standing.DONE, new Charged("pi_A", 0L));

    assertThat(log.audit(new Scope(Period.ALWAYS, null, List.of(), Set.of())).findings()).isEmpty();
  }

  @Test
  void eachSeriesIsInOrderWhateverTheClocksSay() {
    Run refund = refund(log.place("A").succeed(), 500);
    log.at("2026-11-15T11:00:00Z");
    refund.payment(Standing.UNDOING, new RefundDelayed());
    log.at("2026-11-15T10:00:00Z");
    refund.refunded(500);

    assertThat(log.audit().findings()).isEmpty();
    assertThat(totals().refunded()).isEqualTo(500);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault(
            Kind.MISSING_EVENT,
            "A/payment.3/1",
            (t, o) -> {
              Run refund = t.refund(o, 500).payment(Standing.UNDOING, new RefundDelayed());
              o.lost().say(Route.ORDER, Signal.NOTE, Standing.DONE, new DetailsErased(BY));
              refund.refunded(500);
            }),
        fault(
            Kind.EXCESS_REFUND,
            "1,000 JPY went back",
            (t, o) -> t.refund(o, 500).refunded(500).refunded(500)),
        fault(
            Kind.EXCESS_REFUND,
            "which is for 0",
            (t, o) -> t.announce(t.dispatch(o), A_MUG, 500).refunded(500)),
        fault(
            Kind.EXCESS_REFUND,
            "paid back 5,500",
            (t, o) -> {
              t.refund(o, 500).refunded(500);
              t.provider(o).found(new RefundFound("re", PRICE));
            }),
        fault(Kind.SHORT_REFUND, "400 JPY went back", (t, o) -> t.refund(o, 500).refunded(400)),
        fault(Kind.SHORT_REFUND, "stuck", (t, o) -> t.refund(o, 500).refunded(500).stuck()),
        fault(Kind.SHORT_REFUND, "over a day", (t, o) -> t.refund(o, 500)),
        fault(
            Kind.SHORT_REFUND,
            "paid back only 4,500",
            (t, o) -> {
              t.refund(o, 500).refunded(500);
              cancelled(voidAll(o).refund(4000).release());
            }),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "not being undone",
            (t, o) -> t.refund(o, 500).payment(Standing.CLOSED, new NothingToRefund())),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "contradicts",
            (t, o) ->
                t.provider(o).found(new RefundFound("re", 1L)).found(new RefundFound("re", 1L))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "contradicts",
            (t, o) -> t.provider(o).found(new FoundRefundFailed("re", 1L))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "has no LabelRequested",
            (t, o) -> t.pack(o, A_MUG).shipping(Standing.DONE, new ShipmentArranged("shp", "TRK"))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "comes after LinesCancelled",
            (t, o) -> t.cancel(o, A_MUG, 0).released(A_MUG).order(new ChangeFailed("TIMED_OUT"))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "has the signal",
            (t, o) ->
                o.say(
                    t.refund(o, 500).context(),
                    Route.PAYMENT,
                    Signal.GAVE_UP,
                    Standing.CLOSED,
                    null,
                    new Refunded("re", 500L))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "its own number",
            (t, o) -> t.refund(o, 0).order(new RefundRequested(BY))),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "does not stand",
            (t, o) -> t.refund(cancelled(voidAll(o).refund(PRICE).release()), 0)),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "label was given up",
            (t, o) ->
                t.firstParcel(o)
                    .shipping(Standing.CLOSED, new ShipmentCancelled())
                    .dispatched(TWO_MUGS)
                    .handedOver(TWO_MUGS)),
        fault(
            Kind.IMPOSSIBLE_SEQUENCE,
            "no label yet",
            (t, o) -> t.pack(o, A_MUG).order(label()).dispatched(A_MUG).handedOver(A_MUG)),
        fault(
            Kind.SHIPMENT_WITHOUT_PAYMENT,
            "was not voided",
            (t, o) -> {
              t.pack(o, A_MUG).labelled();
              cancelled(voidAll(o).refund(PRICE).release());
            }),
        fault(
            Kind.STOCK_MISCOUNTED,
            "than were left",
            (t, o) -> {
              t.cancel(o, A_MUG, 0).released(A_MUG);
              t.firstParcel(o).dispatched(TWO_MUGS).handedOver(A_MUG);
            }),
        fault(
            Kind.STOCK_MISCOUNTED,
            "in no parcel",
            (t, o) -> {
              t.firstParcel(o).dispatched(A_MUG).handedOver(A_MUG);
              o.say(Route.ORDER, Signal.NOTE, Standing.DONE, new Dispatched(BY));
            }),
        fault(Kind.STOCK_MISCOUNTED, "than had left", (t, o) -> t.announce(o, A_MUG, 0)),
        fault(
            Kind.STOCK_MISCOUNTED,
            "than were announced",
            (t, o) ->
                t.announce(t.dispatch(o), A_MUG, 0)
                    .order(new ReturnReceived(TWO_MUGS, BY))
                    .restocked(TWO_MUGS)),
        fault(
            Kind.STOCK_MISCOUNTED,
            "Restocked other units",
            (t, o) ->
                t.announce(t.dispatch(o), A_MUG, 0)
                    .order(new ReturnReceived(A_MUG, BY))
                    .restocked(TWO_MUGS)),
        fault(
            Kind.STOCK_NEVER_RETURNED,
            "Released other units than part",
            (t, o) -> t.cancel(o, A_MUG, 0).released(List.of())),
        fault(Kind.STOCK_NEVER_RETURNED, "has not answered", (t, o) -> t.cancel(o, A_MUG, 0)),
        fault(
            Kind.STOCK_NEVER_RETURNED,
            "than were reserved",
            (t, o) -> {
              t.cancel(o, A_MUG, 0).released(A_MUG);
              cancelled(voidAll(o).refund(PRICE).release());
            }));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("faults")
  void eachFaultIsFound(Kind kind, String words, BiConsumer<PartsTest, Saga> fault) {
    fault.accept(this, log.place("A").succeed());

    assertFound(kind, words);
  }

  @Test
  void aCaptureMustLeaveOutTheReductions() {
    reducedBy(1000).say(Route.PAYMENT, Signal.NOTE, Standing.DONE, new Charged("pi_A", PRICE));

    assertFound(Kind.WRONG_AMOUNT, "for an order of 4,000");
  }

  @Test
  void noParcelLeavesOnAnAuthorisation() {
    firstParcel(reducedBy(1000)).dispatched(TWO_MUGS).handedOver(TWO_MUGS);

    assertFound(Kind.SHIPMENT_WITHOUT_PAYMENT, "never captured");
  }

  @Test
  void everyWarehouseConfirmsAndReleasesWithTheOrdersOwn() {
    cancelled(voidAll(inTwoWarehouses(false)).refund(PRICE).release());

    assertFound(Kind.IMPOSSIBLE_SEQUENCE, "which osaka had not");
    assertFound(Kind.STOCK_NEVER_RETURNED, "still held");
  }

  private void assertFound(Kind kind, String words) {
    assertThat(log.at(NEXT_WEEK).audit().findings())
        .anyMatch(finding -> finding.kind() == kind && finding.detail().contains(words));
  }

  private static Arguments fault(Kind kind, String words, BiConsumer<PartsTest, Saga> fault) {
    return Arguments.of(kind, words, fault);
  }

  private Totals totals() {
    return requireNonNull(log.audit().currencies().get("JPY"));
  }

  private List<Kind> against(long amount, long refunded, long disputed, boolean exact) {
    ProviderCharge listed =
        new ProviderCharge("pi_A", "A", null, "JPY", amount, refunded, disputed, exact);
    return log.audit(new Scope(Period.ALWAYS, null, List.of(listed), Set.of())).findings().stream()
        .map(Finding::kind)
        .toList();
  }

  private String lastRow(BiConsumer<Audit, OutputStream> writer) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Audit audit = Audit.run(log, Scope.of(Period.ALWAYS), ScanProgress.NONE)) {
      writer.accept(audit, out);
    }
    return out.toString(UTF_8).replace("\"", "").lines().toList().get(1);
  }

  private Saga reducedBy(long amount) {
    Saga order =
        log.place("A")
            .reserve()
            .startCharge()
            .say(Route.PAYMENT, Signal.DONE, Standing.DONE, new Authorised("pi_A", PRICE))
            .ship()
            .complete();
    refund(order, amount).payment(Standing.CLOSED, new AmountReduced(amount));
    return order;
  }

  private Saga inTwoWarehouses(boolean osakaConfirms) {
    countPots(5, 5);
    Saga order =
        log.place("A", Route.STANDARD, null, List.of(TWO_MUGS.get(0), A_POT_IN_OSAKA.get(0)))
            .labellingAtPacking();
    Run osaka =
        new Run(order, inOsaka(order.context())).inventory(new Reserved(A_POT, ++osakaSequence));
    order
        .reserve()
        .charge()
        .say(Route.SHIPPING, Signal.DONE, Standing.DONE, new LabelLeftToPacking());
    if (osakaConfirms) {
      osaka.inventory(new Confirmed(A_POT, ++osakaSequence));
    }
    return order.complete();
  }

  private static Context inOsaka(Context context) {
    return context.inWarehouse("osaka", 1);
  }

  private void countPots(long change, long onHand) {
    log.write(
        Topics.STOCK,
        "osaka",
        new StockEvent(
            "osaka",
            ++osakaSequence,
            log.now,
            "StockSet",
            "POT",
            true,
            onHand,
            onHand,
            new StockSet(change, BY)));
  }

  private static List<OrderLine> mugs(long count) {
    return List.of(new OrderLine("MUG", count, true, null));
  }

  private static LabelRequested label() {
    return new LabelRequested(A_MUG, null, null, null, 1, Instant.EPOCH);
  }

  private static Saga voidAll(Saga order) {
    return order
        .giveUp(Route.ORDER, new CancelRequested(BY))
        .giveUp(Route.SHIPPING, new ShipmentCancelled());
  }

  private static Saga cancelled(Saga order) {
    return order.say(Route.ORDER, Signal.NOTE, Standing.CLOSED, new OrderCancelled());
  }

  private Saga dispatch(Saga order) {
    return order
        .say(Route.ORDER, Signal.NOTE, Standing.DONE, new Dispatched(BY))
        .say(
            Route.INVENTORY,
            Signal.NOTE,
            Standing.DONE,
            new HandedOver(TWO_MUGS, ++log.stockSequence));
  }

  private Run begin(Saga order, Part.Kind kind, long amount) {
    return new Run(order, order.context().forPart(order.nextPart(kind.name(), kind), amount));
  }

  private Run firstParcel(Saga order) {
    return new Run(order, order.context().forPart(Part.FIRST_PARCEL, 0));
  }

  private Run provider(Saga order) {
    return new Run(order, order.context().forPart(Part.PROVIDER, 0));
  }

  private Run refund(Saga order, long amount) {
    return begin(order, Part.Kind.REFUND, amount).order(new RefundRequested(BY));
  }

  private Run cancel(Saga order, List<OrderLine> lines, long amount) {
    return begin(order, Part.Kind.CANCELLATION, amount)
        .order(new LinesCancelRequested(lines, BY))
        .order(new LinesCancelled(lines));
  }

  private Run pack(Saga order, List<OrderLine> lines) {
    return begin(order, Part.Kind.PARCEL, 0).order(new ParcelPacked(lines, BY, null, null));
  }

  private Run announce(Saga order, List<OrderLine> lines, long amount) {
    return begin(order, Part.Kind.RETURN, amount).order(new ReturnAnnounced(lines, BY));
  }

  /** Writes the events of one part, or of one share. */
  private final class Run {
    private final Saga saga;
    private final Context context;

    Run(Saga saga, Context context) {
      this.saga = saga;
      this.context = context;
    }

    Context context() {
      return context;
    }

    Run say(String step, Standing standing, @Nullable String trouble, SpecificRecord body) {
      saga.say(context, step, Signal.NOTE, standing, trouble, body);
      return this;
    }

    Run order(SpecificRecord body) {
      return say(Route.ORDER, Standing.DONE, null, body);
    }

    Run inventory(SpecificRecord body) {
      return say(Route.INVENTORY, Standing.DONE, null, body);
    }

    Run payment(Standing standing, SpecificRecord body) {
      return say(Route.PAYMENT, standing, null, body);
    }

    Run shipping(Standing standing, SpecificRecord body) {
      return say(Route.SHIPPING, standing, null, body);
    }

    Run refunded(long amount) {
      return payment(Standing.CLOSED, new Refunded("re", amount));
    }

    Run stuck() {
      return payment(Standing.STUCK, new RefundFailed());
    }

    Run found(SpecificRecord body) {
      return payment(Standing.DONE, body);
    }

    Run disputed(long amount) {
      return say(Route.PAYMENT, Standing.STUCK, Standing.DISPUTED, new DisputeOpened("dp", amount));
    }

    Run labelled() {
      return order(label()).shipping(Standing.DONE, new ShipmentArranged("shp", "TRK"));
    }

    Run dispatched(List<OrderLine> lines) {
      return order(new ParcelDispatched(lines, BY));
    }

    Run handedOver(List<OrderLine> lines) {
      return inventory(new HandedOver(lines, ++log.stockSequence));
    }

    Run released(List<OrderLine> lines) {
      return inventory(new Released(lines, ++log.stockSequence));
    }

    Run restocked(List<OrderLine> lines) {
      return inventory(new Restocked(lines, ++log.stockSequence));
    }
  }
}
