package dev.roundtrip.inventory.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.stock.CountsTaken;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockCounts.SkuCount;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Both shapes: alone on one partition, and behind its relay on several. */
@ParameterizedClass
@ValueSource(ints = {1, 6})
class InventoryTopologyTest {
  @Parameter int partitions;

  private InventoryTopology topology;
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    topology =
        InventoryTopology.of(TestTopology.KAFKA, partitions, new HoldRules(Duration.ofSeconds(10)));
    service = new TestTopology(state, topology.stages());
    stockroom(room -> room.set("main", "MUG", StockCount.of(2), "operator"));
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void aHoldIsConfirmedAndLeavesWithItsParcel() {
    service.send(placed("A", 2));
    assertThat(mug()).isEqualTo(new StockView("MUG", "main", true, 2, 0, 2, 0, 0, null));

    service.send(
        TestTopology.event(
            "A", Route.SHIPPING, 2, Signal.DONE, new ShipmentArranged("shp_1", "T1")));
    assertThat(mug()).isEqualTo(new StockView("MUG", "main", true, 2, 0, 0, 2, 0, null));

    service.send(TestTopology.event("A", Route.ORDER, 3, Signal.NOTE, new Dispatched("operator")));
    assertThat(mug()).isEqualTo(new StockView("MUG", "main", true, 0, 0, 0, 0, 0, null));
    assertThat(service.typesPublished(Topics.INVENTORY))
        .containsExactly("Reserved", "Confirmed", "HandedOver");
  }

  @Test
  void everyChangeCarriesTheWarehousesNextNumber() {
    service.send(placed("A", 2));
    service.send(placed("B", 1));
    service.send(TestTopology.event("A", Route.PAYMENT, 2, Signal.GAVE_UP, new PaymentFailed()));

    List<OrderLine> mugs = Line.toAvro(List.of(Line.of("MUG", 2)));
    assertThat(service.published(Topics.INVENTORY))
        .extracting(Event::body)
        .containsExactly(new Reserved(mugs, 2L), new ReservationFailed(), new Released(mugs, 3L));
    assertThat(service.published(Topics.STOCK))
        .extracting(event -> event.getType() + " " + event.getSequence())
        .containsExactly("StockSet 1", "SoldOut 2", "BackInStock 3");
  }

  @Test
  void anUnconfirmedHoldExpiresAndIsNeverConfirmed() {
    service.send(placed("A", 1));
    service.pass(Duration.ofSeconds(9));
    assertThat(mug().available()).isEqualTo(1);

    service.pass(Duration.ofSeconds(2));
    service.send(
        TestTopology.event(
            "A", Route.SHIPPING, 2, Signal.DONE, new ShipmentArranged("shp_1", "T1")));

    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Reserved", "Released");
    assertThat(mug().available()).isEqualTo(2);
  }

  @Test
  void afterASilenceAHoldWaitsForStepsThatStartLater() {
    service.send(placed("A", 1));
    service.standStill(Duration.ofDays(3));
    service.pass(Duration.ofSeconds(15));
    service.standStill(Duration.ofMinutes(5));
    service.pass(Duration.ofSeconds(15));

    service.send(
        TestTopology.event(
            "A", Route.SHIPPING, 2, Signal.DONE, new ShipmentArranged("shp_1", "T1")));

    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Reserved", "Confirmed");
  }

  @Test
  void aQuickRestartLengthensNoHold() {
    service.send(placed("A", 1));
    service.standStill(Duration.ofSeconds(30));
    service.pass(Duration.ofSeconds(3));

    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Reserved", "Released");
  }

  @Test
  void aCrashLoopLengthensAHoldOnlyOnce() {
    service.send(placed("A", 1));

    crashEveryNineMinutesFor(23);
    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Reserved");

    crashEveryNineMinutesFor(2);
    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Released");
  }

  private void crashEveryNineMinutesFor(int hours) {
    for (int minutes = 0; minutes < hours * 60; minutes += 9) {
      service.standStill(Duration.ofMinutes(9));
      service.standStill(Duration.ofSeconds(2));
    }
  }

  @Test
  void aStaleCountIsRefusedAndARepeatIsToldApartFromIt() {
    Function<Stockroom, StockView> count =
        room -> room.set("main", "MUG", StockCount.of(7).expecting(2L), "operator");
    stockroom(room -> room.adjust("main", "MUG", "in", 5, "delivery", "operator"));
    assertThatThrownBy(() -> stockroom(count)).hasMessageContaining("7 on hand, not the 2");

    stockroom(room -> room.adjust("main", "MUG", "out", -5, "broken", "operator"));
    assertThat(stockroom(count).onHand()).isEqualTo(7);
    assertThat(stockroom(count).onHand()).isEqualTo(7);

    stockroom(room -> room.adjust("main", "MUG", "one", -1, "broken", "operator"));
    assertThatThrownBy(() -> stockroom(count)).hasMessageContaining("was taken before");
    assertThat(counts()).containsExactly(2L, 7L);
  }

  @Test
  void countsInBulkAreAllTakenOrNone() {
    service.send(placed("A", 2));
    SkuCount pots = StockCount.of(4).named("POT");

    assertThatThrownBy(
            () ->
                stockroom(
                    room ->
                        room.setAll(
                            "main", List.of(pots, StockCount.UNTRACKED.named("MUG")), "operator")))
        .hasMessageContaining("No count was taken, because of MUG");
    assertThat(counts()).containsExactly(2L);

    CountsTaken taken =
        stockroom(
            room -> room.setAll("main", List.of(pots, StockCount.of(1).named("MUG")), "operator"));
    assertThat(taken).isEqualTo(new CountsTaken("main", 2, List.of(mug())));
    assertThat(counts()).containsExactly(4L, 1L);
  }

  @Test
  void anAdjustmentCountsOnceForItsId() {
    stockroom(room -> room.adjust("main", "MUG", "delivery-1", 5, "delivery", "operator"));
    stockroom(room -> room.adjust("main", "MUG", "delivery-1", 5, "delivery", "operator"));

    assertThatThrownBy(
            () ->
                stockroom(
                    room -> room.adjust("main", "MUG", "delivery-1", 6, "delivery", "operator")))
        .hasMessageContaining("another adjustment");
    assertThat(mug().onHand()).isEqualTo(7);
  }

  @Test
  void beforeTheUpgradeIsFinishedALowCountStopsSalesWithLevelsThatFormatOneReads(
      @TempDir Path state) {
    Kafka upgrading = new Kafka(Settings.of(Map.of()));
    upgrading.finishedFormat().learn(Formats.FIRST);
    service.close();
    topology = InventoryTopology.of(upgrading, partitions, new HoldRules(Duration.ofSeconds(10)));
    service = new TestTopology(state, topology.stages());
    stockroom(room -> room.set("main", "MUG", StockCount.of(10), "operator"));
    service.send(placed("A", 2));
    service.send(placed("B", 1));

    StockView counted = stockroom(room -> room.set("main", "MUG", StockCount.of(0), "operator"));
    assertThat(counted.shortBy()).isEqualTo(3);
    assertThat(counted.notice()).contains("upgrade finish");
    service.send(TestTopology.event("A", Route.PAYMENT, 2, Signal.GAVE_UP, new PaymentFailed()));
    service.send(placed("C", 1));
    assertThat(service.typesPublished(Topics.INVENTORY))
        .containsExactly("Reserved", "Reserved", "Released", "ReservationFailed");
    assertThat(counts()).containsExactly(10L, 3L, 1L);

    upgrading.finishedFormat().learn(Formats.CURRENT);
    service.pass(Duration.ofMillis(1));

    assertThat(counts()).containsExactly(0L);
    assertThat(mug()).isEqualTo(new StockView("MUG", "main", true, 0, 0, 1, 0, 1, null));
  }

  /** What each count since the last call has left on hand in the books. */
  private List<Long> counts() {
    return service.published(Topics.STOCK).stream()
        .filter(event -> event.getType().equals("StockSet"))
        .map(StockEvent::getOnHand)
        .toList();
  }

  @Test
  void aBuyersHoldLastsTheUsualTimePastTheTimeToPay() {
    Event plain = placed("A", 2);
    Terms terms = new Terms(Terms.Mode.BUYER, Terms.Capture.CHECKOUT, 20_000L, null, null);
    service.send(
        new Event(
            "A",
            Route.ORDER,
            1,
            null,
            plain.time(),
            plain.type(),
            Signal.DONE,
            plain.standing(),
            null,
            null,
            Route.STANDARD,
            null,
            plain.context().under(terms),
            plain.body()));

    service.pass(Duration.ofSeconds(29));
    assertThat(service.published(Topics.INVENTORY))
        .extracting(event -> event.context().payBy())
        .containsExactly(TestTopology.START.plusSeconds(20));

    service.pass(Duration.ofSeconds(3));
    assertThat(service.typesPublished(Topics.INVENTORY)).containsExactly("Released");
    assertThat(mug().available()).isEqualTo(2);
  }

  @Test
  void warehousesAreListedApart() {
    stockroom(room -> room.set("main2", "BOWL", StockCount.of(1), "operator"));
    stockroom(room -> room.set("main", "PLATE", StockCount.UNTRACKED, "operator"));

    assertThat(this.<List<StockView>>stockroom(room -> room.list("main", "", Optional.empty(), 10)))
        .extracting(StockView::sku)
        .containsExactly("MUG", "PLATE");
    assertThat(
            this.<List<StockView>>stockroom(room -> room.list("main", "", Optional.of("MUG"), 10)))
        .extracting(StockView::sku)
        .containsExactly("PLATE");
    assertThat(this.<List<WarehouseTotals>>stockroom(Stockroom::totals))
        .containsExactly(
            new WarehouseTotals("main", 2, 2, 2, 0, 0),
            new WarehouseTotals("main2", 1, 1, 1, 0, 0));
  }

  private static Event placed(String orderId, int mugs) {
    return TestTopology.event(
        orderId,
        Route.ORDER,
        1,
        Signal.DONE,
        new OrderPlaced(Line.toAvro(List.of(Line.of("MUG", mugs))), "storefront"));
  }

  private StockView mug() {
    return stockroom(room -> room.view("main", "MUG").orElseThrow());
  }

  private <T> T stockroom(Function<Stockroom, T> question) {
    return service.ask(topology.warehouses(), worker -> question.apply(worker.stockroom()));
  }
}
