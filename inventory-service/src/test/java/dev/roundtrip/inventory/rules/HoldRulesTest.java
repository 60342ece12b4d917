package dev.roundtrip.inventory.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepFailed;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class HoldRulesTest implements Shelves {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final Duration HOLD = Duration.ofMinutes(15);
  private static final HoldRules RULES = new HoldRules(HOLD);
  private static final Level FIVE = Level.NONE.withOnHand(5);

  private final Map<String, Level> levels =
      new HashMap<>(Map.of("mug", FIVE, "pot", FIVE, "ebook", Level.UNTRACKED));
  private Hold hold;

  /** Each row is a state, reached by its history; each column an input, and what it says. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # given                     | placed   | charged | unpaid            | shipped   | unshipped | dispatched | expiry
          ''                          | Reserved | -       | ReservationFailed | -         | -         | -          | -
          placed                      | -        | -       | Released          | Confirmed | -         | -          | Released
          placed shipped              | -        | -       | Released          | -         | -         | HandedOver | -
          placed shipped dispatched   | -        | -       | -                 | -         | -         | -          | -
          placed expiry               | -        | -       | -                 | -         | -         | -          | -
          placed shipped unpaid       | -        | -       | -                 | -         | -         | -          | -
          unpaid                      | -        | -       | -                 | -         | -         | -          | -
          """)
  void everyStateAnswersEveryInput(ArgumentsAccessor row) {
    List<String> said =
        Stream.of("placed", "charged", "unpaid", "shipped", "unshipped", "dispatched", "expiry")
            .map(
                input ->
                    new HoldRulesTest()
                        .given(row.getString(0))
                        .when(input)
                        .map(Event::type)
                        .orElse("-"))
            .toList();

    assertThat(row.toList().subList(1, row.size())).isEqualTo(said);
  }

  @ParameterizedTest
  @CsvSource({
    "placed,                    5, 2, 0",
    "placed unpaid,             5, 0, 0",
    "placed expiry,             5, 0, 0",
    "placed shipped,            5, 0, 2",
    "placed shipped unpaid,     5, 0, 0",
    "placed shipped dispatched, 3, 0, 0"
  })
  void theUnitsFollowTheHold(String history, long onHand, long confirming, long confirmed) {
    given(history);

    assertThat(levels.get("mug")).isEqualTo(new Level(true, onHand, confirming, confirmed));
  }

  @Test
  void linesOfOneSkuAddUpAndAnOrderShortOfOneHoldsNone() {
    assertThat(place(Line.of("pot", 1), Line.of("mug", 3), Line.of("mug", 3)).map(Event::cause))
        .contains(new Failure("inventory", Failure.OUT_OF_STOCK, "mug"));
    assertThat(levels.get("pot")).isEqualTo(FIVE);
  }

  @Test
  void anUnknownSkuIsNamed() {
    assertThat(place(Line.of("Mug", 1)).map(Event::cause))
        .contains(new Failure("inventory", Failure.UNKNOWN_SKU, "Mug"));
  }

  @Test
  void theLastUnitCanBeHeldAndFeesAndUntrackedSkusHoldNothing() {
    place(Line.of("mug", 5), Line.of("ebook", 99), new Line("postage", 1, false));

    assertThat(hold.lines()).containsExactly(Line.of("mug", 5));
  }

  @Test
  void aHoldLastsItsWholeTime() {
    given("placed");

    assertThat(RULES.expire(hold, this, START.plus(HOLD).minusMillis(1))).isEmpty();
    assertThat(when("expiry").map(Event::cause))
        .contains(Failure.of("inventory", Failure.HOLD_EXPIRED));
  }

  private HoldRulesTest given(String history) {
    Stream.of(history.split(" ")).filter(input -> !input.isEmpty()).forEach(this::when);
    return this;
  }

  private Optional<Event> when(String input) {
    return switch (input) {
      case "placed" -> place(Line.of("mug", 2));
      case "charged" -> hear(Route.PAYMENT, Signal.DONE, new StepDone());
      case "unpaid" -> hear(Route.PAYMENT, Signal.GAVE_UP, new StepFailed());
      case "shipped" -> hear(Route.SHIPPING, Signal.DONE, new StepDone());
      case "unshipped" -> hear(Route.SHIPPING, Signal.GAVE_UP, new StepFailed());
      case "dispatched" -> hear(Route.ORDER, Signal.NOTE, new Dispatched("ann"));
      case "expiry" ->
          Optional.ofNullable(hold)
              .flatMap(held -> RULES.expire(held, this, START.plus(HOLD)))
              .map(this::take);
      default -> throw new IllegalArgumentException(input);
    };
  }

  private Optional<Event> place(Line... lines) {
    return hear(Route.ORDER, Signal.DONE, new OrderPlaced(Line.toAvro(List.of(lines)), "shop"));
  }

  private Optional<Event> hear(String step, Signal signal, SpecificRecord body) {
    Context context = new Context(5000, "JPY", "main", START, null, Map.of());
    Event event =
        new Event(
            "o1",
            step,
            1,
            null,
            START,
            body.getSchema().getName(),
            signal,
            Standing.DONE,
            null,
            null,
            Route.STANDARD,
            null,
            context,
            body);
    return RULES.hear(hold, event, this, START).map(this::take);
  }

  private Event take(HoldRules.Decision decision) {
    hold = decision.hold();
    decision.levels().ifPresent(levels::putAll);
    return decision.event();
  }

  @Override
  public Optional<Level> level(String sku) {
    return Optional.ofNullable(levels.get(sku));
  }

  @Override
  public long nextSequence() {
    return 1;
  }
}
