package dev.roundtrip.order.rules;

import static dev.roundtrip.schemas.Route.INVENTORY;
import static dev.roundtrip.schemas.Route.PAYMENT;
import static dev.roundtrip.schemas.Route.SHIPPING;
import static dev.roundtrip.schemas.Signal.DONE;
import static dev.roundtrip.schemas.Signal.GAVE_UP;
import static dev.roundtrip.schemas.Signal.NOTE;
import static org.assertj.core.api.Assertions.assertThat;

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
          sold                                                   | dispatch      | ''
          sold cancel                                            | undone        | order.cancelled
          sold cancel                                            | CancelRefused | order.needs_attention
          sold cancel CancelRefused                              | erase         | ''
          Reserved Charged ShipmentArranged cancel CancelRefused | Confirmed     | order.needs_attention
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
    Decision settled = settleWithNote(new Given("stuck").story, Details.asPlaced(ORDER), "Ms Sato");

    assertThat(settled.events().toString() + settled.story()).doesNotContain("Sato");
    assertThat(settled.details()).isEqualTo(new Details(ORDER, 3, Map.of("note/3", "Ms Sato")));
    assertThat(settled.story().details()).contains(new Details.Revision(3, NOW));
    assertThat(settleWithNote(settled.story(), settled.details(), "Ms Sato"))
        .isEqualTo(Decision.nothing(settled.story()));
    assertThat(settleWithNote(settled.story(), settled.details(), "Mr Ito").refusal()).isNotNull();
  }

  @Test
  void aNoteOnAnErasedOrderIsErasedByTheNextErasure() {
    Given order = new Given("sold cancel undone erase RefundFailed");
    Decision settled = settleWithNote(order.story, null, "Ms Sato");
    assertThat(settled.story().erased()).isFalse();
    assertThat(settled.details().order().paymentMethod()).isNull();

    order.story = settled.story();
    order.tell("Refunded");
    Decision erased = OrderRules.erase(order.story, "ann", NOW);

    assertThat(erased.events()).extracting(Event::type).containsExactly("DetailsErased");
    assertThat(erased.story().erased()).isTrue();
    assertThat(erased.story().timeline()).extracting(TimelineEntry::note).contains("ticket");
  }

  private static Decision settleWithNote(OrderStory story, Details details, String note) {
    return OrderRules.settle(
        story, Optional.ofNullable(details), PAYMENT, "ticket", note, "ann", NOW);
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

  private static Decision decide(OrderStory story, String command) {
    return switch (command) {
      case "cancel" -> OrderRules.cancel(story, "ann", NOW);
      case "dispatch" -> OrderRules.dispatch(story, "ann", NOW);
      case "retry" -> OrderRules.retry(story, "ann", NOW);
      case "settle" ->
          OrderRules.settle(story, Optional.empty(), PAYMENT, "ticket", "", "ann", NOW);
      case "erase" -> OrderRules.erase(story, "ann", NOW);
      default -> throw new IllegalArgumentException(command);
    };
  }

  /** An order after a history of events and commands, each caused by the one before. */
  private static final class Given {
    final List<Event> heard = new ArrayList<>();
    OrderStory story = OrderRules.place(ORDER, Route.STANDARD, "hash", "shop", NOW).story();

    Given(String history) {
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
              NOW,
              type,
              signal,
              standing,
              null,
              null,
              Route.STANDARD,
              cause,
              story.context(),
              null);
      heard.add(event);
      story = OrderRules.hear(story, event, NOW).story();
    }
  }
}
