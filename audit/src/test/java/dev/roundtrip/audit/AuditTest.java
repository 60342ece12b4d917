package dev.roundtrip.audit;

import static dev.roundtrip.audit.TestLog.PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.roundtrip.audit.Summary.Verdict;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.Finding.Kind;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.HandedOver;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.NothingToCharge;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepStarted;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest {
  private static final String NEXT_WEEK = "2026-11-22T12:00:00Z";

  private final TestLog log = new TestLog();

  @Test
  void soundBooksBalanceWithTheirMoneyAndStock() {
    log.place("shipped").succeed();
    log.place("gone")
        .succeed()
        .say(Route.ORDER, Signal.NOTE, Standing.DONE, new Dispatched("test"))
        .say(
            Route.INVENTORY,
            Signal.NOTE,
            Standing.DONE,
            new HandedOver(TestLog.TWO_MUGS, ++log.stockSequence));
    log.place("refunded").failToShip().unwind();
    log.place("declined")
        .reserve()
        .startCharge()
        .giveUp(Route.PAYMENT, new PaymentFailed())
        .release()
        .fail();
    log.place("cancelled")
        .succeed()
        .giveUp(Route.ORDER, new CancelRequested("test"))
        .giveUp(Route.SHIPPING, new ShipmentCancelled())
        .refund(PRICE)
        .release()
        .say(Route.ORDER, Signal.NOTE, Standing.CLOSED, new OrderCancelled());
    log.place("settled")
        .failToShip()
        .unwind()
        .failToRefund()
        .giveUp(Route.PAYMENT, new RefundSettled("bank-1", PRICE));
    log.place("retried").failToShip().unwind().failToRefund().refund(PRICE);
    log.place("late")
        .reserve()
        .startCharge()
        .say(Route.PAYMENT, Signal.GAVE_UP, Standing.IN_DOUBT, new PaymentFailed())
        .release()
        .fail()
        .say(Route.PAYMENT, Signal.NOTE, Standing.UNDOING, new LateChargeFound("pi_late", PRICE))
        .refund(PRICE);

    Summary summary = log.at(NEXT_WEEK).audit();

    assertThat(summary.findings()).isEmpty();
    assertThat(summary.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(summary.open()).isEmpty();
    assertThat(summary.events()).isEqualTo(log.records.size());
    assertThat(summary.statuses())
        .containsOnly(
            entry("COMPLETED", 1L),
            entry("DISPATCHED", 1L),
            entry("CANCELLED", 1L),
            entry("FAILED", 5L));
    assertThat(summary.currencies())
        .containsOnly(
            entry("JPY", new Totals(7, 35000, 10000, 20000, 5000, 0, 0, 20000, 0, 0, 0, 0, 0, 0)));
    assertThat(summary.stock()).containsExactly(new StockLevel("main", "MUG", true, 98, 96, 0, 2));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault(
            "payment closes with the money",
            Kind.CHARGE_WITHOUT_SHIPMENT_OR_REFUND,
            order ->
                order.failToShip().giveUp(Route.PAYMENT, new PaymentFailed()).release().fail()),
        fault(
            "a refund fails later",
            Kind.CHARGE_WITHOUT_SHIPMENT_OR_REFUND,
            order -> order.failToShip().unwind().failToRefund()),
        fault(
            "no refund for a week",
            Kind.CHARGE_WITHOUT_SHIPMENT_OR_REFUND,
            order -> order.reserve().charge().release().fail().at(NEXT_WEEK)),
        fault(
            "two payments",
            Kind.DOUBLE_CHARGE,
            order -> order.reserve().charge().charged("pi_2", PRICE).ship().complete()),
        fault(
            "a yen too much",
            Kind.WRONG_AMOUNT,
            order -> order.reserve().charged("pi_1", PRICE + 1).ship().complete()),
        fault(
            "a yen kept",
            Kind.SHORT_REFUND,
            order -> order.failToShip().refund(PRICE - 1).release().fail()),
        fault(
            "refunded twice",
            Kind.EXCESS_REFUND,
            order -> order.failToShip().unwind().refund(PRICE)),
        fault(
            "never charged",
            Kind.SHIPMENT_WITHOUT_PAYMENT,
            order ->
                order
                    .reserve()
                    .say(Route.PAYMENT, Signal.DONE, Standing.DONE, new NothingToCharge())
                    .ship()
                    .complete()),
        fault(
            "refunded, and the parcel left",
            Kind.SHIPMENT_WITHOUT_PAYMENT,
            order ->
                order
                    .reserve()
                    .charge()
                    .ship()
                    .unwind()
                    .say(Route.SHIPPING, Signal.NOTE, Standing.DONE, new CancelRefused())),
        fault(
            "ended with its hold",
            Kind.STOCK_NEVER_RETURNED,
            order -> order.failToShip().refund(PRICE).fail()),
        fault(
            "a hold that never expired",
            Kind.STOCK_NEVER_RETURNED,
            order -> order.reserve().at(NEXT_WEEK)),
        fault(
            "one mug of two released",
            Kind.STOCK_NEVER_RETURNED,
            order ->
                order
                    .failToShip()
                    .refund(PRICE)
                    .giveUp(
                        Route.INVENTORY,
                        new Released(List.of(new OrderLine("MUG", 1L, true, null)), 3L))
                    .fail()),
        fault(
            "more reserved than ordered",
            Kind.STOCK_MISCOUNTED,
            order ->
                order.say(
                    Route.INVENTORY,
                    Signal.DONE,
                    Standing.DONE,
                    new Reserved(List.of(new OrderLine("MUG", 3L, true, null)), 2L))),
        fault("charged with nothing reserved", Kind.IMPOSSIBLE_SEQUENCE, TestLog.Saga::charge),
        fault("done after giving up", Kind.IMPOSSIBLE_SEQUENCE, order -> order.failToShip().ship()),
        fault(
            "completed after failing",
            Kind.IMPOSSIBLE_SEQUENCE,
            order ->
                order
                    .succeed()
                    .say(Route.ORDER, Signal.NOTE, Standing.DONE, new OrderCompleted())));
  }

  private static Arguments fault(String name, Kind kind, Consumer<TestLog.Saga> plant) {
    return argumentSet(name, kind, plant);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aPlantedFaultIsTheOneFinding(Kind kind, Consumer<TestLog.Saga> plant) {
    plant.accept(log.place("A"));

    Summary summary = log.audit();

    assertThat(summary.verdict()).isEqualTo(Verdict.UNBALANCED);
    assertThat(summary.open()).isEmpty();
    assertThat(summary.findings())
        .extracting(Finding::kind, Finding::orderId)
        .containsExactly(tuple(kind, "A"));
  }

  @Test
  void stockThatDipsBelowZeroIsFoundThoughItRecovers() {
    log.setMugs(-97, 3, 3);
    log.place("A").succeed();
    log.place("B").failToShip().unwind();

    assertThat(log.audit().findings())
        .extracting(Finding::kind, Finding::orderId)
        .containsExactly(tuple(Kind.STOCK_BELOW_ZERO, "B"));
  }

  @Test
  void aCountBelowWhatIsHeldIsNoFindingButASaleAfterItIs() {
    log.place("A").succeed();
    log.setMugs(-100, 0, 0);
    assertThat(log.audit().findings()).isEmpty();

    log.place("B").succeed();

    assertThat(log.audit().findings())
        .extracting(Finding::kind, Finding::orderId)
        .containsExactly(tuple(Kind.STOCK_BELOW_ZERO, "B"));
  }

  @Test
  void inventorysOwnFiguresAreRecounted() {
    log.place("A").succeed();
    log.setMugs(1, 101, 101);

    assertThat(log.audit().findings())
        .extracting(Finding::detail)
        .containsExactly(
            "MUG in main adds up to 101 on hand and 99 available, but inventory says 101 and 101.");
  }

  @Test
  void anOrderStoppedAfterAnyEventIsOpenAndNoFault() {
    log.place("A").succeed();
    log.place("B").failToShip().unwind();
    log.place("C")
        .reserve()
        .charge()
        .ship()
        .release()
        .fail()
        .refund(PRICE)
        .giveUp(Route.SHIPPING, new ShipmentCancelled());
    List<Long> open = new ArrayList<>();
    while (log.records.size() > 1) {
      Summary summary = log.audit();
      assertThat(summary.findings()).isEmpty();
      open.add(summary.openOrders());
      log.loseLast();
    }

    assertThat(open).filteredOn(count -> count == 0).hasSize(3);
  }

  @Test
  void losingAnyEventButAnOrdersLastMakesTheHistoryIncomplete() {
    log.place("A").failToShip().unwind();
    for (int i = 0; i < log.records.size() - 1; i++) {
      var lost = log.records.remove(i);
      Summary summary = log.audit();
      log.records.add(i, lost);

      assertThat(summary.verdict()).isEqualTo(Verdict.INCOMPLETE);
      assertThat(summary.findingCounts()).containsOnlyKeys(Kind.MISSING_EVENT);
    }
  }

  @Test
  void aWholeOrderThatVanishesLeavesAGapInTheStock() {
    log.place("A").succeed();
    log.place("B").succeed();
    log.records.removeIf(record -> record.key().equals("A"));

    assertThat(log.audit().findings())
        .extracting(Finding::detail)
        .containsExactly("Warehouse main goes from change 1 to change 4.");
  }

  @Test
  void anEffectReadWithoutItsCauseAsTheReplayBeginsIsLeftForNextTime() {
    TestLog.Saga order = log.place("A").reserve().startCharge();
    log.beginCut();
    order.charged("pi_A", PRICE).lost().ship().complete();
    log.place("B").reserve();

    Summary summary = log.audit();

    assertThat(summary.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(summary.open())
        .extracting(OrderState::orderId, OrderState::waitingOn)
        .containsExactly(tuple("A", List.of("payment")), tuple("B", List.of("payment")));
  }

  @Test
  void clocksThatDifferAndRecordsSentTwiceChangeNothing() {
    log.place("A")
        .at("2026-11-15T11:59:58Z")
        .reserve()
        .at("2026-11-15T11:59:50Z")
        .charge()
        .ship()
        .complete();
    log.records.addAll(List.copyOf(log.records));

    Summary summary = log.audit();

    assertThat(summary.findings()).isEmpty();
    assertThat(summary.currencies().get("JPY").charged()).isEqualTo(PRICE);
    assertThat(summary.stock().get(0).available()).isEqualTo(98);
  }

  @Test
  void aShopsOwnStepIsAuditedUnderItsName() {
    Route route = new Route(List.of("inventory", "fraud", "payment", "shipping"));
    log.place("waiting", route)
        .reserve()
        .say("fraud", Signal.NOTE, Standing.WORKING, new StepStarted());
    log.place("checked", route)
        .reserve()
        .say("fraud", Signal.DONE, Standing.DONE, new StepDone())
        .charge()
        .ship()
        .complete();
    log.place("unchecked", route).succeed();

    Summary summary = log.audit();

    assertThat(summary.open())
        .extracting(OrderState::orderId, OrderState::waitingOn)
        .containsExactly(tuple("waiting", List.of("fraud")));
    assertThat(summary.findings())
        .extracting(Finding::orderId, Finding::detail)
        .containsExactly(tuple("unchecked", "Charged comes before fraud is done."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "6a756e6b",
        "0000000003ff",
        "0000000063",
        "0000000003feffffff07",
        "0000000001"
      })
  void aCorruptRecordLeavesTheHistoryIncompleteUntilAPersonDisregardsIt(String hex) {
    log.writeBytes(Topics.PAYMENTS, null, HexFormat.of().parseHex(hex));
    log.writeBytes(Topics.STOCK, "main", HexFormat.of().parseHex(hex));
    log.place("A").succeed();

    assertThat(log.audit().findingCounts()).containsOnly(entry(Kind.UNREADABLE_RECORD, 2L));
    Summary excused =
        log.audit(
            new Scope(
                Period.ALWAYS,
                null,
                null,
                Set.of("roundtrip.payments-0@0", "roundtrip.stock-0@1")));
    assertThat(excused.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(excused.disregarded()).hasSize(2);
  }

  @Test
  void aRefundThatFailsLateAndIsMadeAgainByHandCountsOnce() {
    log.place("A")
        .failToShip()
        .unwind()
        .say(Route.PAYMENT, Signal.GAVE_UP, Standing.UNDOING, new RefundDelayed())
        .refund(PRICE);

    Summary summary = log.audit(Scope.of(Period.ALWAYS));

    assertThat(summary.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(summary.currencies().get("JPY").refundedInPeriod()).isEqualTo(PRICE);
  }

  @Test
  void novembersChargeIsMatchedWithDecembersRefund() {
    log.at("2026-10-31T14:59:59Z").place("october").succeed();
    log.at("2026-11-30T14:59:59Z")
        .place("november")
        .failToShip()
        .at("2026-11-30T15:00:00Z")
        .unwind();
    log.place("december").reserve().charge().charged("pi_2", PRICE);

    Summary november = log.audit(Scope.of(Period.parse("2026-11-01", "2026-11-30", "Asia/Tokyo")));
    Summary december = log.audit(Scope.of(Period.parse("2026-12", "2026-12", "Asia/Tokyo")));

    assertThat(november.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(november.orders()).isEqualTo(1);
    assertThat(november.currencies())
        .containsOnly(entry("JPY", new Totals(1, PRICE, 0, PRICE, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)));
    assertThat(december.findingCounts()).containsOnlyKeys(Kind.DOUBLE_CHARGE);
    assertThat(december.currencies().get("JPY").refundedInPeriod()).isEqualTo(PRICE);
  }

  @Test
  void stockAndOrdersAreShownAsTheyStoodAtAnEarlierTime() {
    log.place("A").failToShip().at("2026-11-15T13:00:00Z").unwind();
    log.at(NEXT_WEEK).place("B").succeed();

    Summary then =
        log.audit(new Scope(Period.ALWAYS, Instant.parse("2026-11-15T12:30:00Z"), null, Set.of()));

    assertThat(then.verdict()).isEqualTo(Verdict.BALANCED);
    assertThat(then.statuses()).containsOnly(entry("COMPENSATING", 1L));
    assertThat(then.currencies().get("JPY").open()).isEqualTo(PRICE);
    assertThat(then.stock()).containsExactly(new StockLevel("main", "MUG", true, 100, 98, 2, 0));
  }

  @Test
  void theProvidersListIsTickedOffInBothDirections() {
    Stream.of("agreed", "by-order", "absent", "dearer", "refunded-there", "twice")
        .forEach(id -> log.place(id).succeed());
    log.place("under-way").reserve().startCharge();
    List<ProviderCharge> listed =
        List.of(
            listed("pi_agreed", null, PRICE, 0),
            listed("ch_1", "by-order", PRICE, 0),
            listed("pi_dearer", null, PRICE + 1, 0),
            listed("pi_refunded-there", null, PRICE, PRICE),
            listed("pi_twice", "twice", PRICE, 0),
            listed("pi_again", "twice", PRICE, 0),
            listed("pi_under-way", null, PRICE, 0),
            listed("pi_stranger", null, PRICE, 0),
            new ProviderCharge(
                "pi_october",
                null,
                Instant.parse("2026-10-01T00:00:00Z"),
                "JPY",
                PRICE,
                0L,
                0L,
                true));

    assertThat(
            log.audit(new Scope(Period.parse("2026-11", null, null), null, listed, Set.of()))
                .findings())
        .extracting(Finding::kind, Finding::orderId)
        .containsExactly(
            tuple(Kind.UNRECORDED_CHARGE, null),
            tuple(Kind.UNRECORDED_CHARGE, "twice"),
            tuple(Kind.CHARGE_NOT_AT_PROVIDER, "absent"),
            tuple(Kind.PROVIDER_DISAGREES, "dearer"),
            tuple(Kind.PROVIDER_DISAGREES, "refunded-there"));
  }

  private static ProviderCharge listed(String id, String orderId, long amount, long refunded) {
    return new ProviderCharge(id, orderId, null, "JPY", amount, refunded, 0L, true);
  }
}
