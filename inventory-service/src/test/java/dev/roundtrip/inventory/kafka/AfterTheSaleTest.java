package dev.roundtrip.inventory.kafka;

import static dev.roundtrip.inventory.TestOrder.lineIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.avro.OrderLine;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.inventory.TestOrder;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.generic.IndexedRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Several warehouses, parts and shortages, on one partition and behind the relay. */
@ParameterizedClass
@ValueSource(ints = {1, 6})
class AfterTheSaleTest {
  private static final TestOrder A = new TestOrder("A", 1);
  private static final TestOrder B = new TestOrder("B", 2);
  private static final TestOrder C = new TestOrder("C", 3);

  @Parameter int partitions;

  private final Kafka kafka = new Kafka(Settings.of(Map.of()));
  private InventoryTopology topology;
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    kafka.finishedFormat().learn(Formats.FIRST);
    topology = InventoryTopology.of(kafka, partitions, new HoldRules(Duration.ofSeconds(10)));
    service = new TestTopology(state, topology.stages());
    count("main", "MUG", 10);
    count("osaka", "POT", 10);
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void eachPartMovesItsUnitsOnceAndEachWarehouseNumbersItsChangesWithoutGaps() {
    finishUpgrade();
    Event[] life = {
      A.placed(Line.of("MUG", 3), lineIn("osaka", "POT", 2)),
      A.shipped(),
      A.cancelled(3, Line.of("MUG", 1), lineIn("osaka", "POT", 1)),
      A.parcel(4, Line.of("MUG", 2)),
      A.parcel(5, lineIn("osaka", "POT", 1)),
      A.dispatched(),
      A.returned(100, Line.of("MUG", 1), lineIn("osaka", "POT", 1))
    };
    send(life);
    send(life);

    assertThat(said())
        .containsExactly(
            "A/inventory.1/1 Reserved 2 POT #2",
            "A/inventory/1 Reserved 3 MUG #2",
            "A/inventory.1/2 Confirmed 2 POT #3",
            "A/inventory/2 Confirmed 3 MUG #3",
            "A/inventory/3 Released 1 MUG #4",
            "A/inventory.1/3 Released 1 POT #4",
            "A/inventory/4 HandedOver 2 MUG #5",
            "A/inventory.1/4 HandedOver 1 POT #5",
            "A/inventory/5 Restocked 1 MUG #6",
            "A/inventory.1/5 Restocked 1 POT #6");
    assertThat(level("main", "MUG")).containsExactly(9L, 9L);
    assertThat(level("osaka", "POT")).containsExactly(10L, 10L);
  }

  @Test
  void anOrderThatIsShortInOneWarehouseOrExpiresHoldsNothingInAny() {
    finishUpgrade();
    count("nara", "POT", 1);
    send(A.placed(Line.of("MUG", 3), lineIn("osaka", "POT", 2), lineIn("nara", "POT", 2)));
    assertThat(said())
        .containsExactly(
            "A/inventory.1/1 Reserved 2 POT #2",
            "A/inventory.2/1 ReservationFailed",
            "A/inventory.1/2 Released 2 POT #3",
            "A/inventory/1 ReservationFailed");

    send(B.placed(Line.of("MUG", 3), lineIn("osaka", "POT", 2)));
    service.pass(Duration.ofSeconds(11));
    send(B.shipped());
    assertThat(said())
        .endsWith("B/inventory.1/2 Released 2 POT #5", "B/inventory/2 Released 3 MUG #3");
    assertThat(level("main", "MUG")).containsExactly(10L, 10L);
    assertThat(level("osaka", "POT")).containsExactly(10L, 10L);
  }

  @Test
  void anOrderOfFormatOneIsReturnedWithoutTheSkuThatIsNoLongerTracked() {
    count("main", "CUP", 1);
    send(A.placed(Line.of("MUG", 2), Line.of("CUP", 1)), A.shipped(), A.dispatched());
    stockroom(room -> room.set("main", "CUP", StockCount.UNTRACKED, "ann"));
    finishUpgrade();

    send(A.returned(100, Line.of("MUG", 1), Line.of("CUP", 1)));

    assertThat(said()).endsWith("A/inventory/4 Restocked 1 MUG #7");
    assertThat(this.<Boolean>stockroom(room -> room.view("main", "CUP").orElseThrow().tracked()))
        .isFalse();
  }

  @Test
  void theNewestOrdersAreShortUntilStockComesOrTheirUnitsGo() {
    finishUpgrade();
    for (TestOrder order : List.of(A, B, C)) {
      send(order.placed(Line.of("MUG", 2)), order.shipped());
    }
    said();

    count("main", "MUG", 3);
    assertThat(said())
        .containsExactly("C/inventory/3 StockShort 2 MUG !", "B/inventory/3 StockShort 1 MUG !");

    send(C.cancelled(3, Line.of("MUG", 1)));
    assertThat(said())
        .containsExactly("C/inventory/4 Released 1 MUG #9 !", "C/inventory/5 StockShort 1 MUG !");

    count("main", "MUG", 4);
    assertThat(said()).containsExactly("B/inventory/4 StockCovered");

    // The newest order takes a mug all the same, so the next one goes without.
    send(C.dispatched());
    assertThat(said())
        .containsExactly(
            "C/inventory/6 HandedOver 1 MUG #11",
            "C/inventory/7 StockCovered",
            "B/inventory/5 StockShort 1 MUG !");

    send(A.unpaid());
    assertThat(said())
        .containsExactly("A/inventory/3 Released 2 MUG #12", "B/inventory/6 StockCovered");
  }

  @Test
  void aShortageReachesHoldsOfFormatOneInPortions() {
    count("main", "MUG", 300);
    for (int number = 0; number < 300; number++) {
      service.send(new TestOrder("O" + number, number).placed(Line.of("MUG", 1)));
    }
    count("main", "MUG", 100);
    assertThat(said()).hasSize(300).allMatch(event -> event.contains("Reserved"));

    finishUpgrade();
    service.pass(Duration.ofSeconds(3));

    assertThat(said())
        .hasSize(200)
        .startsWith("O299/inventory/2 StockShort 1 MUG !")
        .endsWith("O100/inventory/2 StockShort 1 MUG !");
  }

  private void finishUpgrade() {
    kafka.finishedFormat().learn(Formats.CURRENT);
    service.pass(Duration.ofMillis(1));
  }

  private void send(Event... events) {
    List.of(events).forEach(service::send);
    service.pass(Duration.ofMillis(1));
  }

  private void count(String warehouse, String sku, long onHand) {
    stockroom(room -> room.set(warehouse, sku, StockCount.of(onHand), "ann"));
    service.pass(Duration.ofMillis(1));
  }

  /** On hand, and available. */
  private List<Long> level(String warehouse, String sku) {
    StockView view = stockroom(room -> room.view(warehouse, sku).orElseThrow());
    return List.of(view.onHand(), view.available());
  }

  /** Each new event with its lines and its number in the warehouse. A "!" asks for a person. */
  private List<String> said() {
    return service.published(Topics.INVENTORY).stream().map(AfterTheSaleTest::describe).toList();
  }

  private static String describe(Event event) {
    StringBuilder text = new StringBuilder(event.id() + " " + event.type());
    IndexedRecord body = event.body();
    for (int field = 0; field < body.getSchema().getFields().size(); field++) {
      if (body.get(field) instanceof List<?> lines) {
        lines.stream()
            .map(OrderLine.class::cast)
            .forEach(it -> text.append(" " + it.getQuantity() + " " + it.getSku()));
      } else {
        text.append(" #" + body.get(field));
      }
    }
    return text + (event.standing() == Standing.STUCK ? " !" : "");
  }

  private <T> T stockroom(Function<Stockroom, T> question) {
    return service.ask(topology.warehouses(), worker -> question.apply(worker.stockroom()));
  }
}
