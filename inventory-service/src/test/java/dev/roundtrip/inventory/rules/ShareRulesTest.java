package dev.roundtrip.inventory.rules;

import static dev.roundtrip.inventory.TestOrder.lineIn;
import static dev.roundtrip.runtime.kafka.TestTopology.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.inventory.TestOrder;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Signal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** An order of two mugs from each of three warehouses, which have five each. */
class ShareRulesTest {
  private static final Duration HOLD = Duration.ofMinutes(15);
  private static final ShareRules RULES = new ShareRules(new HoldRules(HOLD));
  private static final TestOrder ORDER = new TestOrder("A", 0);
  private static final Event PLACED =
      ORDER.placed(Line.of("mug", 2), lineIn("osaka", "mug", 2), lineIn("nara", "mug", 2));
  private static final Level FIVE = Level.NONE.withOnHand(5);
  private static final int SEEDS = 500;

  private final Map<String, Level> mugs =
      new HashMap<>(Map.of("main", FIVE, "osaka", FIVE, "nara", FIVE));
  private final Map<String, Hold> holds = new HashMap<>();
  private final Map<String, Deque<Event>> channels = new TreeMap<>();
  private final List<Event> heard = new ArrayList<>();
  private final List<Event> said = new ArrayList<>();

  @Test
  void theOrdersOwnWarehouseSpeaksLastAndAloneSignals() {
    given(PLACED, ORDER.shipped());

    assertThat(said)
        .extracting(event -> event.id() + " " + event.type() + " " + event.signal())
        .containsExactlyInAnyOrder(
            "A/inventory.1/1 Reserved NOTE",
            "A/inventory.2/1 Reserved NOTE",
            "A/inventory/1 Reserved DONE",
            "A/inventory.1/2 Confirmed NOTE",
            "A/inventory.2/2 Confirmed NOTE",
            "A/inventory/2 Confirmed NOTE");
    assertThat(List.of(said.get(2).series(), said.get(5).series())).containsOnly("inventory");
  }

  @Test
  void goodsThatAreSoldWhileTheSharesReserveFailTheOrder() {
    hear(PLACED);
    mugs.put("main", Level.NONE);
    given();

    assertThat(last().type()).isEqualTo("ReservationFailed");
    assertThat(last().cause()).isEqualTo(new Failure("inventory", Failure.OUT_OF_STOCK, "mug"));
    assertThat(mugs.values()).allMatch(level -> level.held() == 0);
  }

  @Test
  void aHoldThatIsBeingConfirmedDoesNotExpireAndOneThatIsExpiringIsNotConfirmed() {
    given(PLACED);
    hear(ORDER.shipped());
    expire();
    given();
    assertThat(mugs.values()).containsOnly(new Level(true, 5, 0, 2));

    ShareRulesTest other = new ShareRulesTest();
    other.given(PLACED);
    other.expire();
    other.given(ORDER.shipped());
    assertThat(other.mugs.values()).containsOnly(FIVE);
    assertThat(other.last().cause()).isEqualTo(Failure.of("inventory", Failure.HOLD_EXPIRED));
  }

  @Test
  void aPartThatAReleaseHasOvertakenMovesNothing() {
    given(PLACED, ORDER.shipped(), ORDER.unpaid(), ORDER.cancelled(3, lineIn("nara", "mug", 1)));

    assertThat(last().id() + " " + last().type()).isEqualTo("A/inventory.2/4 Released");
    assertThat(mugs.values()).containsOnly(FIVE);
  }

  @Test
  void inAnyOrderOfEventsAllWarehousesHoldOrNoneAndRepeatsChangeNothing() {
    Map<String, Integer> endings = new HashMap<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      endings.merge(new ShareRulesTest().run(seed), 1, Integer::sum);
    }
    assertThat(endings).containsOnlyKeys("Confirmed", "Released", "ReservationFailed");
  }

  private String run(int seed) {
    Random random = new Random(seed);
    if (random.nextInt(4) == 0) {
      mugs.put(List.of("main", "osaka", "nara").get(random.nextInt(3)), Level.NONE.withOnHand(1));
    }
    channel("orders").add(PLACED);
    boolean shipped = false;
    while (channels.values().stream().anyMatch(channel -> !channel.isEmpty())
        || (!shipped && reserved())) {
      int roll = random.nextInt(40);
      if (roll == 0) {
        hear(ORDER.unpaid());
      } else if (roll == 1) {
        expire();
      } else if (roll < 8 && !heard.isEmpty()) {
        int before = said.size();
        hear(heard.get(random.nextInt(heard.size())));
        assertThat(said).as("seed %d", seed).hasSize(before);
      } else if (roll < 16 && !shipped && reserved()) {
        shipped = true;
        hear(ORDER.shipped());
      } else {
        Event next = List.copyOf(channels.values()).get(random.nextInt(channels.size())).poll();
        if (next != null) {
          hear(next);
        }
      }
    }
    assertThat(last().series()).as("seed %d", seed).isEqualTo("inventory");
    assertThat(said).doesNotHaveDuplicates();
    return last().type();
  }

  private boolean reserved() {
    return said.stream().anyMatch(event -> event.signal() == Signal.DONE);
  }

  /** Each event is heard once the warehouses have nothing more to tell each other. */
  private void given(Event... events) {
    for (Event event : events) {
      hear(event);
      given();
    }
    while (channels.values().stream().anyMatch(channel -> !channel.isEmpty())) {
      List.copyOf(channels.values())
          .forEach(channel -> Optional.ofNullable(channel.poll()).ifPresent(this::hear));
    }
  }

  private void hear(Event event) {
    heard.add(event);
    String warehouse = event.context().warehouse();
    take(warehouse, RULES.hear(holds.get(warehouse), event, shelves(warehouse), START));
  }

  private void expire() {
    if (holds.containsKey("main")) {
      take("main", RULES.expire(holds.get("main"), shelves("main"), START.plus(HOLD)));
    }
  }

  private void take(String warehouse, ShareRules.Reaction reaction) {
    reaction.hold().ifPresent(hold -> holds.put(warehouse, hold));
    reaction.messages().forEach(it -> channel(warehouse + ">" + it.context().warehouse()).add(it));
    reaction.decision().ifPresent(this::publish);
  }

  private void publish(HoldRules.Decision decision) {
    Event event = decision.event();
    said.add(event);
    decision
        .levels()
        .map(levels -> levels.get("mug"))
        .ifPresent(level -> mugs.put(event.context().warehouse(), level));
    if (event.series().equals("inventory")) {
      // What the order's own warehouse says is true of all.
      assertThat(mugs.values())
          .as(event.type())
          .extracting(level -> List.of(level.confirming(), level.confirmed()))
          .containsOnly(
              List.of(
                  event.type().equals("Reserved") ? 2L : 0L,
                  event.type().equals("Confirmed") ? 2L : 0L));
    }
  }

  private Deque<Event> channel(String name) {
    return channels.computeIfAbsent(name, same -> new ArrayDeque<>());
  }

  private Event last() {
    return said.get(said.size() - 1);
  }

  private Shelves shelves(String warehouse) {
    return new Shelves() {
      @Override
      public Optional<Level> level(String sku) {
        return Optional.of(mugs.get(warehouse));
      }

      @Override
      public long nextSequence() {
        return 1;
      }
    };
  }
}
