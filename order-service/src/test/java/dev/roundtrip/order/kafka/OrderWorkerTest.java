package dev.roundtrip.order.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.orders.Erasure;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.avro.ReservationFailed;
import dev.roundtrip.order.rules.DetailsRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.order.rules.Usual;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderWorkerTest {
  private static final Order.Address HOME =
      new Order.Address(
          "Test Customer", "1-1 Secret Street", null, "Tokyo", null, "100-0001", "JP", null);

  private final Stage<OrderWorker> stage = OrderWorker.stage(TestTopology.KAFKA, Route.STANDARD, 2);
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    service = new TestTopology(state, List.of(stage));
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void theAddressGoesToTheDetailsAndNotToTheLog() {
    place("A");

    assertThat(service.published(Topics.ORDER_DETAILS))
        .containsExactly(Details.asPlaced(order("A")));
    assertThat(service.published(Topics.ORDERS))
        .singleElement()
        .asString()
        .contains("OrderPlaced")
        .doesNotContain("Secret", "pm_1", "cus_1");
    assertThat(service.<OrderWorker, OrderStory>ask(stage, worker -> worker.find("A")))
        .asString()
        .doesNotContain("Secret", "pm_1", "cus_1");
  }

  @Test
  void aWaitingCallerIsAnsweredWhenTheOrderEndsOrPatienceRunsOut() {
    CompletableFuture<OrderStory> first = waitFor(place("A"));
    CompletableFuture<OrderStory> second = waitFor(place("B"));

    fail("A");
    assertThat(first.getNow(null).status()).isEqualTo(Status.FAILED);
    assertThat(second).isNotDone();

    service.pass(Duration.ofSeconds(6));
    assertThat(second.getNow(null).status()).isEqualTo(Status.PENDING);
  }

  @Test
  void pastTheLimitNewOrdersAreRefusedAndRepeatsAreNot() {
    place("A");
    place("B");

    assertThatThrownBy(() -> place("C"))
        .cause()
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(429));
    assertThat(place("A").repeat()).isTrue();
    fail("A");
    assertThat(place("C").repeat()).isFalse();
  }

  @Test
  void ordersThatWaitForBuyersCountTowardsNoLimitAndAreNotScanned() {
    Order.Payment transfer = new Order.Payment(false, Terms.Mode.TRANSFER, null, null, null);
    for (int number = 0; number < 20; number++) {
      String orderId = "W" + number;
      Order order =
          new Order(
              orderId,
              List.of(Line.of("MUG", 1)),
              5000,
              "JPY",
              "main",
              null,
              null,
              HOME,
              null,
              transfer);
      service.ask(stage, worker -> worker.place(order, Usual.AT_CHECKOUT, "storefront"));
      service.send(
          new Event(
              orderId,
              Route.PAYMENT,
              1,
              null,
              TestTopology.START,
              "PaymentAwaited",
              Signal.NOTE,
              Standing.AWAITING,
              null,
              null,
              Route.STANDARD,
              null,
              TestTopology.CONTEXT,
              new PaymentAwaited("")));
    }
    fail("W0");

    assertThat(place("A").repeat()).isFalse();
    List<OrderStory> open = service.ask(stage, worker -> worker.book().open().toList());
    assertThat(open).extracting(OrderStory::orderId).containsExactlyInAnyOrder("A", "W0");
    UnpaidTotals unpaid = service.ask(stage, worker -> worker.book().unpaid());
    assertThat(unpaid).isEqualTo(new UnpaidTotals(19, Map.of("JPY", 95_000L), Map.of(), Map.of()));
  }

  @Test
  void aRepeatIsKnownAfterTheUsualCaptureHasChanged() {
    place("A");

    OrderWorker.Placed again =
        service.ask(
            stage,
            worker ->
                worker.place(
                    order("A"),
                    new Usual(Terms.Capture.DISPATCH, Order.Labelling.CHECKOUT),
                    "storefront"));

    assertThat(again.repeat()).isTrue();
    assertThat(again.story().context().terms()).isNull();
  }

  @Test
  void aLongOrderCountsAsSeveralUntilItEnds() {
    List<Line> lines = Collections.nCopies(50, Line.of("MUG", 1));
    Order large = new Order("A", lines, 5000, "JPY", "main", "pm_1", null, HOME, null);
    service.ask(stage, worker -> worker.place(large, Usual.AT_CHECKOUT, "storefront"));

    assertThatThrownBy(() -> place("B")).hasMessageContaining("Too many orders are pending");

    fail("A");
    assertThat(List.of(place("B"), place("C"))).noneMatch(OrderWorker.Placed::repeat);
  }

  @Test
  void erasingACustomerKeepsOpenOrdersAndStillKnowsARepeat() {
    place("A");
    place("B");
    fail("A");

    assertThat(
            service.<OrderWorker, Erasure>ask(
                stage, worker -> worker.eraseCustomer("cus_1", "operator")))
        .isEqualTo(new Erasure(List.of("A"), List.of("B")));
    assertThat(place("A").repeat()).isTrue();
    assertThat(service.published(Topics.ORDER_DETAILS))
        .containsExactly(Details.asPlaced(order("A")), Details.asPlaced(order("B")), null);
  }

  @Test
  void theSweepRemovesWhatFormatOneLeftOfErasedOrders() {
    for (int number = 0; number < 45; number++) {
      String orderId = "OLD-" + number;
      place(orderId);
      fail(orderId);
      service.ask(stage, worker -> eraseAsFormatOne(worker, orderId));
    }
    place("KEPT");
    fail("KEPT");
    place("UNREAD");
    fail("UNREAD");

    // With no details to say whose order it was, this erasure starts a sweep.
    service.ask(stage, worker -> worker.erase("UNREAD", Optional.empty(), "operator"));
    service.pass(Duration.ofSeconds(10));

    List<CustomerLinks.Link> left =
        service.ask(
            stage,
            worker ->
                new CustomerLinks(worker.partition(), Fingerprints.of(worker.partition()))
                    .after("", 100));
    assertThat(left).extracting(CustomerLinks.Link::orderId).containsExactly("KEPT");
    List<OrderStory> stories =
        service.ask(stage, worker -> worker.book().startingWith("OLD", "", 100).toList());
    assertThat(stories).hasSize(45).asString().contains("bank-1").doesNotContain("Sato");
  }

  /** Format 1 keeps a note in the timeline, and leaves both it and the link to the customer. */
  private static OrderStory eraseAsFormatOne(OrderWorker worker, String orderId) {
    OrderStory erased =
        worker.command(orderId, (story, now) -> DetailsRules.erase(story, "operator", now));
    List<TimelineEntry> timeline = new ArrayList<>(erased.timeline());
    timeline.add(
        1,
        new TimelineEntry(
            Route.ORDER,
            9,
            "",
            0,
            TestTopology.START,
            "SettleRequested",
            Signal.NOTE,
            Standing.UNDOING,
            null,
            Route.PAYMENT,
            "ann",
            "bank-1: paid Ms Sato"));
    worker
        .book()
        .save(
            erased,
            new OrderStory(
                orderId,
                erased.lines(),
                erased.route(),
                erased.context(),
                erased.fingerprint(),
                erased.status(),
                erased.cause(),
                timeline,
                List.of(),
                null));
    return erased;
  }

  private static Order order(String orderId) {
    return new Order(
        orderId, List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", "cus_1", HOME, null);
  }

  private OrderWorker.Placed place(String orderId) {
    return service.ask(
        stage, worker -> worker.place(order(orderId), Usual.AT_CHECKOUT, "storefront"));
  }

  private void fail(String orderId) {
    service.send(
        TestTopology.event(orderId, Route.INVENTORY, 1, Signal.GAVE_UP, new ReservationFailed()));
  }

  private CompletableFuture<OrderStory> waitFor(OrderWorker.Placed placed) {
    return service.ask(
        stage,
        worker ->
            worker.await(placed.story(), story -> story.status().ended(), Duration.ofSeconds(5)));
  }
}
