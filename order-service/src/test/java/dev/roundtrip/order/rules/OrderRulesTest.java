package dev.roundtrip.order.rules;

import static dev.roundtrip.schemas.Route.INVENTORY;
import static dev.roundtrip.schemas.Route.PAYMENT;
import static dev.roundtrip.schemas.Route.SHIPPING;
import static dev.roundtrip.schemas.Signal.DONE;
import static dev.roundtrip.schemas.Signal.GAVE_UP;
import static dev.roundtrip.schemas.Signal.NOTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class OrderRulesTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final Order ORDER =
      new Order("o1", List.of(Line.of("mug", 2)), 5000, "JPY", "main", "pm", null, null, null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                         | money    | waits for
          Reserved                        | NONE     | payment WORKING
          Reserved Charged                | HELD     | shipping WORKING
          Reserved Charged ShippingFailed | OWED     | payment UNDOING
          sold cancel                     | OWED     | shipping UNDOING
          Reserved PaymentFailed Released | IN_DOUBT | payment IN_DOUBT
          stuck                           | OWED     | payment STUCK
          """)
  void anOpenOrderSaysWhereItsMoneyIsAndWhatItWaitsFor(
      String given, MoneyState money, String waitsFor) {
    OrderStory story = new Given(given).story;

    assertThat(MoneyState.of(story)).isEqualTo(money);
    assertThat(Waits.of(story).steps())
        .extracting(wait -> wait.step() + " " + wait.standing())
        .containsExactly(waitsFor);
  }

  @Test
  void theDaysThatAnOrderWaitedForItsBuyerDoNotMakeItOld() {
    Given order =
        new Given(paidBy(Terms.Mode.BUYER), Terms.Capture.CHECKOUT, "Reserved PaymentAwaited");
    Instant paid = NOW.plus(Duration.ofDays(3));

    order.now = paid;
    order.tell("Charged");
    order.now = paid.plusSeconds(60);
    order.tell("ShipmentArranged");

    assertThat(Waits.of(order.story).since()).isEqualTo(paid);
  }

  /** Each row is a state, reached by its history; each column a command, and what it says. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                            | status       | cancel          | dispatch   | retry          | settle          | erase
          Reserved                           | PENDING      | CancelRequested | no         | no             | no              | no
          sold                               | COMPLETED    | CancelRequested | Dispatched | no             | no              | DetailsErased
          sold dispatch                      | DISPATCHED   | no              | -          | no             | no              | DetailsErased
          sold cancel                        | COMPENSATING | -               | no         | -              | no              | no
          sold cancel CancelRefused          | DISPATCHED   | no              | -          | no             | no              | DetailsErased
          sold cancel undone                 | CANCELLED    | -               | no         | no             | no              | DetailsErased
          sold cancel undone erase           | CANCELLED    | -               | no         | no             | no              | -
          Reserved Charged ShippingFailed    | COMPENSATING | no              | no         | -              | no              | no
          Reserved PaymentFailed Released    | FAILED       | no              | no         | -              | no              | no
          stuck                              | FAILED       | no              | no         | RetryRequested | SettleRequested | no
          stuck retry                        | FAILED       | no              | no         | -              | no              | no
          stuck retry Refunded               | FAILED       | no              | no         | -              | no              | DetailsErased
          stuck settle                       | FAILED       | no              | no         | -              | -               | no
          """)
  void everyStateAnswersEveryCommand(ArgumentsAccessor row) {
    OrderStory story = new Given(row.getString(0)).story;

    List<String> answers =
        Stream.of("cancel", "dispatch", "retry", "settle", "erase")
            .map(command -> decide(story, command))
            .map(
                decision ->
                    decision.refusal() != null
                        ? "no"
                        : decision.events().isEmpty() ? "-" : decision.events().get(0).type())
            .toList();

    assertThat(story.status()).hasToString(row.getString(1));
    assertThat(row.toList().subList(2, row.size())).isEqualTo(answers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                                          | status       | waiting on | outstanding      | stuck
          Reserved Charged                                 | PENDING      | shipping   | ''               | ''
          Reserved Charged ShippingFailed                  | COMPENSATING | payment    | payment          | ''
          Reserved Charged Released                        | FAILED       | ''         | payment          | ''
          Reserved PaymentFailed Released                  | FAILED       | ''         | payment          | ''
          Reserved Charged cancel ShipmentArranged Confirmed | COMPENSATING | shipping | payment shipping | ''
          sold cancel ShipmentCancelFailed                 | COMPENSATING | shipping   | payment shipping | shipping
          sold cancel undone RefundFailed                  | CANCELLED    | ''         | payment          | payment
          stuck retry                                      | FAILED       | ''         | payment          | ''
          stuck retry RefundFailed                         | FAILED       | ''         | payment          | payment
          """)
  void theStoryShowsWhatIsStillOwed(
      String history, Status status, String waitingOn, String outstanding, String stuck) {
    OrderStory story = new Given(history).story;

    assertThat(story.status()).isEqualTo(status);
    assertThat(story.waitingOn().orElse("")).isEqualTo(waitingOn);
    assertThat(String.join(" ", story.outstanding().stream().map(StepState::step).toList()))
        .isEqualTo(outstanding);
    assertThat(String.join(" ", story.stuckSteps())).isEqualTo(stuck);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                                                | when          | then
          Reserved Charged ShipmentArranged                      | Confirmed     | order.completed
          sold                                                   | dispatch      | order.dispatched
          sold cancel                                            | undone        | order.cancelled order.refunded
          sold cancel                                            | CancelRefused | order.needs_attention order.dispatched
          sold cancel CancelRefused                              | erase         | ''
          Reserved Charged ShipmentArranged cancel CancelRefused | Confirmed     | order.needs_attention order.dispatched
          Reserved Charged ShippingFailed                        | RefundFailed  | order.needs_attention
          """)
  void aChangeCallsForItsWebhook(String given, String when, String then) {
    assertThat(
            String.join(
                " ",
                WebhookRules.typesFor(new Given(given).story, new Given(given + " " + when).story)
                    .stream()
                    .map(Webhook.Type::spelling)
                    .toList()))
        .isEqualTo(then);
  }

  @Test
  void aNoteGoesToTheDetailsAndNeitherToTheLogNorToTheStory() {
    OrderDecision settled =
        settleWithNote(new Given("stuck").story, Details.asPlaced(ORDER), "Ms Sato");

    assertThat(settled.events().toString() + settled.story()).doesNotContain("Sato");
    assertThat(settled.details()).isEqualTo(new Details(ORDER, 3, Map.of("note/3", "Ms Sato")));
    assertThat(settled.story().details()).contains(new Details.Revision(3, NOW));
    assertThat(settleWithNote(settled.story(), settled.details(), "Ms Sato"))
        .isEqualTo(OrderDecision.nothing(settled.story()));
    assertThat(settleWithNote(settled.story(), settled.details(), "Mr Ito").refusal()).isNotNull();
  }

  @Test
  void aNoteOnAnErasedOrderIsErasedByTheNextErasure() {
    Given order = new Given("sold cancel undone erase RefundFailed");
    OrderDecision settled = settleWithNote(order.story, null, "Ms Sato");
    assertThat(settled.story().erased()).isFalse();
    assertThat(settled.details().order().paymentMethod()).isNull();

    order.story = settled.story();
    order.tell("Refunded");
    OrderDecision erased = DetailsRules.erase(order.story, "ann", NOW);

    assertThat(erased.events()).extracting(Event::type).containsExactly("DetailsErased");
    assertThat(erased.story().erased()).isTrue();
    assertThat(erased.story().timeline()).extracting(TimelineEntry::note).contains("ticket");
  }

  private static OrderDecision settleWithNote(OrderStory story, Details details, String note) {
    return AttentionRules.settle(
        story, Optional.ofNullable(details), new Settlement(PAYMENT, "ticket", note), "ann", NOW);
  }

  @Test
  void eventsInAnyOrderAndRepeatedTellTheSameStory() {
    Given inOrder = new Given("stuck");
    List<Event> events = new ArrayList<>(inOrder.heard);
    events.addAll(inOrder.heard);
    for (int seed = 0; seed < 100; seed++) {
      Collections.shuffle(events, new Random(seed));
      OrderStory story = new Given("").story;
      for (Event event : events) {
        story = OrderRules.hear(story, event, NOW).story();
      }
      assertThat(story).as("seed %d", seed).isEqualTo(inOrder.story);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                                         | status       | authorised | cancel          | dispatch
          secured                                         | COMPLETED    | 5000       | CancelRequested | CaptureRequested
          secured dispatch                                | COMPLETED    | 5000       | no              | -
          secured dispatch CaptureOverdue                 | COMPLETED    | 5000       | no              | -
          secured dispatch captured                       | COMPLETED    | 0          | CancelRequested | Dispatched
          secured captured                                | COMPLETED    | 0          | CancelRequested | Dispatched
          secured dispatch PaymentFailed                  | COMPENSATING | 5000       | no              | no
          secured cancel                                  | COMPENSATING | 5000       | -               | no
          secured cancel CancelRefused                    | COMPENSATING | 5000       | -               | -
          secured cancel CancelRefused captured           | DISPATCHED   | 0          | no              | -
          secured PaymentFailed AuthorisationReleased     | COMPENSATING | 0          | no              | no
          """)
  void nothingLeavesBeforeItIsCaptured(
      String given, Status status, long authorised, String cancel, String dispatch) {
    OrderStory story = new Given(ORDER, Terms.Capture.DISPATCH, given).story;

    assertThat(story.status()).isEqualTo(status);
    assertThat(Balance.of(story).authorised()).isEqualTo(authorised);
    assertThat(
            Stream.of("cancel", "dispatch")
                .map(command -> decide(story, command))
                .map(
                    made ->
                        made.refusal() != null
                            ? "no"
                            : made.events().isEmpty() ? "-" : made.events().get(0).type()))
        .containsExactly(cancel, dispatch);
  }

  @Test
  void anOverdueCaptureNeedsAttentionAndOnlyTheProviderEndsIt() {
    Given order = new Given(ORDER, Terms.Capture.DISPATCH, "secured dispatch CaptureOverdue");
    assertThat(order.story.stuckSteps()).containsExactly(PAYMENT);
    assertThat(MoneyState.of(order.story)).isEqualTo(MoneyState.NONE);
    assertThat(decide(order.story, "settle").refusal().why()).contains("capture");

    order.tell("retry captured");

    assertThat(order.story.open()).isFalse();
  }

  @Test
  void anOrderWithoutGoodsIsCompleteOnlyOnceItIsCaptured() {
    Order fee =
        new Order(
            "o1",
            List.of(new Line("FEE", 1, false)),
            5000,
            "JPY",
            "main",
            "pm_1",
            null,
            null,
            null);
    Given order = new Given(fee, Terms.Capture.DISPATCH, "secured");
    assertThat(order.story.status()).isEqualTo(Status.PENDING);
    assertThat(order.story.captureOpen()).isTrue();

    order.tell("captured");

    assertThat(order.story.status()).isEqualTo(Status.COMPLETED);
  }

  @Test
  void recordedMoneyIsOwedBeforePaymentHasHeardOfIt() {
    OrderStory story =
        new Given(paidBy(Terms.Mode.TRANSFER), Terms.Capture.CHECKOUT, "ReservationFailed paid")
            .story;

    assertThat(story.status()).isEqualTo(Status.FAILED);
    assertThat(story.outstanding()).extracting(OrderStory.StepState::step).containsExactly(PAYMENT);
    assertThat(MoneyState.of(story)).isEqualTo(MoneyState.OWED);
  }

  @Test
  void aReferenceThatIsMoreThanAnIdStaysOutOfTheEvents() {
    Order order = paidBy(Terms.Mode.TRANSFER);
    OrderStory waiting = new Given(order, Terms.Capture.CHECKOUT, "Reserved PaymentAwaited").story;
    Optional<Details> details = Optional.of(Details.asPlaced(order));

    OrderDecision recorded = OrderRules.recordPayment(waiting, details, "from Ms Sato", "ann", NOW);

    assertThat(List.of(recorded.events(), recorded.story())).asString().doesNotContain("Sato");
    assertThat(recorded.details().texts()).containsValue("from Ms Sato");
    assertThat(OrderRules.recordPayment(recorded.story(), details, "from Ms Sato", "ann", NOW))
        .isEqualTo(OrderDecision.nothing(recorded.story()));
    assertThat(
            OrderRules.recordPayment(recorded.story(), details, "from Mr Ito", "ann", NOW)
                .refusal())
        .isNotNull();
  }

  @Test
  void theWaitForABuyerIsAnnouncedOnce() {
    Given order = new Given(paidBy(Terms.Mode.BUYER), Terms.Capture.CHECKOUT, "Reserved");
    OrderStory before = order.story;

    order.tell("PaymentAwaited");

    assertThat(WebhookRules.typesFor(before, order.story))
        .containsExactly(Webhook.Type.AWAITING_PAYMENT);
    assertThat(WebhookRules.typesFor(order.story, order.story)).isEmpty();
  }

  private static Order paidBy(Terms.Mode mode) {
    return new Order(
        "o1",
        ORDER.lines(),
        5000,
        "JPY",
        "main",
        null,
        null,
        null,
        null,
        new Order.Payment(false, mode, null, null, null));
  }

  private static OrderDecision decide(OrderStory story, String command) {
    return switch (command) {
      case "cancel" -> OrderRules.cancel(story, "ann", NOW);
      case "dispatch" -> DispatchRules.dispatch(story, Dispatch.AS_PLACED, "ann", NOW);
      case "retry" -> AttentionRules.retry(story, null, "ann", NOW);
      case "settle" ->
          AttentionRules.settle(
              story, Optional.empty(), new Settlement(PAYMENT, "ticket", null), "ann", NOW);
      case "paid" -> OrderRules.recordPayment(story, Optional.empty(), "bank-1", "ann", NOW);
      case "erase" -> DetailsRules.erase(story, "ann", NOW);
      default -> throw new IllegalArgumentException(command);
    };
  }

  /** An order after a history of events and commands, each caused by the one before. */
  private static final class Given {
    final List<Event> heard = new ArrayList<>();
    OrderStory story;
    Instant now = NOW;

    Given(String history) {
      this(ORDER, Terms.Capture.CHECKOUT, history);
    }

    Given(Order order, Terms.Capture capture, String history) {
      story =
          OrderRules.place(
                  order,
                  new Usual(capture, Order.Labelling.CHECKOUT),
                  Route.STANDARD,
                  "hash",
                  "shop",
                  NOW)
              .story();
      tell(history);
    }

    private void tell(String history) {
      Stream.of(history.split(" ")).filter(word -> !word.isEmpty()).forEach(this::happen);
    }

    private void happen(String word) {
      switch (word) {
        case "sold" -> tell("Reserved Charged ShipmentArranged Confirmed");
        case "undone" -> tell("ShipmentCancelled Refunded Released");
        case "stuck" -> tell("Reserved Charged ShippingFailed RefundFailed Released");
        case "secured" -> tell("Reserved Authorised ShipmentArranged Confirmed");
        case "Authorised", "PaymentDue" -> hear(word, PAYMENT, DONE, Standing.DONE);
        case "captured" -> hear("Charged", PAYMENT, NOTE, Standing.DONE);
        case "AuthorisationReleased" -> hear(word, PAYMENT, NOTE, Standing.CLOSED);
        case "PaymentAwaited" -> hear(word, PAYMENT, NOTE, Standing.AWAITING);
        case "CaptureOverdue" -> hear(word, PAYMENT, NOTE, Standing.STUCK);
        case "ReservationFailed" -> hear(word, INVENTORY, GAVE_UP, Standing.CLOSED);
        case "Reserved" -> hear(word, INVENTORY, DONE, Standing.DONE);
        case "Confirmed" -> hear(word, INVENTORY, NOTE, Standing.DONE);
        case "Released" -> hear(word, INVENTORY, GAVE_UP, Standing.CLOSED);
        case "Charged" -> hear(word, PAYMENT, DONE, Standing.DONE);
        case "PaymentFailed" -> hear(word, PAYMENT, GAVE_UP, Standing.IN_DOUBT);
        case "Refunded" -> hear(word, PAYMENT, GAVE_UP, Standing.CLOSED);
        case "RefundFailed" -> hear(word, PAYMENT, GAVE_UP, Standing.STUCK);
        case "ShipmentArranged" -> hear(word, SHIPPING, DONE, Standing.DONE);
        case "ShippingFailed", "ShipmentCancelled" ->
            hear(word, SHIPPING, GAVE_UP, Standing.CLOSED);
        case "ShipmentCancelFailed" -> hear(word, SHIPPING, NOTE, Standing.STUCK);
        case "CancelRefused" -> hear(word, SHIPPING, NOTE, Standing.DONE);
        default -> story = decide(story, word).story();
      }
    }

    private void hear(String type, String step, Signal signal, Standing standing) {
      TimelineEntry last = story.last(any -> true).orElseThrow();
      int sequence =
          story.last(entry -> entry.step().equals(step)).map(TimelineEntry::sequence).orElse(0) + 1;
      Failure cause =
          story.cause() == null && signal == GAVE_UP
              ? Failure.of(step, Failure.REFUSED)
              : story.cause();
      Event event =
          new Event(
              "o1",
              step,
              sequence,
              Event.id("o1", last.step(), last.sequence()),
              now,
              type,
              signal,
              standing,
              type.equals("CaptureOverdue") ? Standing.CAPTURE_OVERDUE : null,
              null,
              Route.STANDARD,
              cause,
              story.context(),
              null);
      heard.add(event);
      story = OrderRules.hear(story, event, now).story();
    }
  }
}
