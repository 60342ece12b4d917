package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.CHOICE;
import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.order.rules.AttentionRules;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import dev.roundtrip.system.proof.Move.Kind;
import dev.roundtrip.system.proof.UnreadEvents.UnreadEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One order in every service, on every topic and at every provider, and what can happen next. */
final class World {
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  static final Instant PAY_BY = START.plus(WayToPay.WITHIN);

  /** By then every hold has expired, even that of an order that waits. */
  static final Instant HOLD_EXPIRY = PAY_BY.plus(Rules.HOLD);

  static final Instant LAPSE = START.plus(Duration.ofDays(7));

  /** An outage of the payment service that begins before the order and outlasts its hold. */
  enum Outage {
    NONE,
    PAYMENT_DOWN,
    PAYMENT_BACK
  }

  final Rules rules;
  final Order order;
  final List<ModelStep> modelSteps;
  OrderStory story;
  @Nullable Hold hold;
  Stock stock;
  UnreadEvents mail = UnreadEvents.NONE;
  Log log;
  Outage outage;

  World(Rules rules, Order order, WayToPay checkout, Route route, Stock stock, Outage outage) {
    this.rules = rules;
    this.order = order;
    this.stock = stock;
    this.outage = outage;
    this.log = new Log();
    this.modelSteps =
        new ArrayList<>(
            route.steps().stream().skip(1).map(step -> new ModelStep(step, checkout)).toList());
    commit(OrderRules.place(order, route, "fingerprint", "shop", START));
  }

  World(World other) {
    rules = other.rules;
    order = other.order;
    modelSteps = new ArrayList<>(other.modelSteps);
    story = other.story;
    hold = other.hold;
    stock = other.stock;
    mail = other.mail;
    log = other.log;
    outage = other.outage;
  }

  ModelStep modelStep(String step) {
    return modelSteps.get(story.route().steps().indexOf(step) - 1);
  }

  /** The station, to be changed: copies of a world share the others. */
  ModelStep change(String step) {
    ModelStep copy = modelStep(step).copy();
    modelSteps.set(story.route().steps().indexOf(step) - 1, copy);
    return copy;
  }

  boolean holdIs(Hold.Phase phase) {
    return hold != null && hold.phase() == phase;
  }

  List<Move<World>> moves() {
    List<Move<World>> moves = new ArrayList<>();
    addMoves(Route.ORDER, moves);
    story.route().steps().forEach(step -> addMoves(step, moves));
    return moves;
  }

  void addMoves(String actor, List<Move<World>> moves) {
    if (actor.equals(Route.PAYMENT) && outage == Outage.PAYMENT_DOWN) {
      if (holdIs(Hold.Phase.CLOSED)) {
        // Only payment can say that recorded money is owed.
        Kind kind = modelStep(actor).mayHaveEffect() ? DUE : CHOICE;
        moves.add(new Move<>(kind, actor, World::paymentReturns, "returns"));
      }
      return;
    }
    for (UnreadEvent letter : mail.next()) {
      if (letter.reader().equals(actor)) {
        moves.add(new Move<>(DUE, actor, world -> world.read(letter), "reads", letter));
      }
    }
    switch (actor) {
      case Route.ORDER -> addCommands(moves);
      case Route.INVENTORY -> addExpiry(moves);
      default -> modelStep(actor).addMoves(rules, moves);
    }
  }

  private void addCommands(List<Move<World>> moves) {
    addCommand(moves, CHOICE, rules.cancel(story, START), "cancel");
    addCommand(moves, CHOICE, rules.dispatch(story, START), "dispatch");
    addCommand(moves, CHOICE, rules.recordPayment(story, START), "record a payment");
    for (String step : story.stuckSteps()) {
      addCommand(
          moves,
          MISHAP,
          AttentionRules.settle(
              story, Optional.empty(), new Settlement(step, "ref", null), "operator", START),
          "settle " + step);
    }
    addCommand(moves, MISHAP, AttentionRules.retry(story, null, "operator", START), "retry");
  }

  private static void addCommand(
      List<Move<World>> moves, Kind kind, OrderDecision decision, String command) {
    if (!decision.events().isEmpty()) {
      moves.add(new Move<>(kind, Route.ORDER, world -> world.commit(decision), "accepts", command));
    }
  }

  private void addExpiry(List<Move<World>> moves) {
    if (hold != null) {
      Kind kind = outage == Outage.PAYMENT_DOWN ? DUE : MISHAP;
      // Whether a hold expires does not depend on the stock, which others may change meanwhile.
      if (rules.expire(hold, stock, HOLD_EXPIRY).isPresent()) {
        moves.add(new Move<>(kind, Route.INVENTORY, World::expire, "expires the hold"));
      }
    }
  }

  private void expire() {
    rules.expire(hold, stock, HOLD_EXPIRY).ifPresent(this::commit);
  }

  private void paymentReturns() {
    outage = Outage.PAYMENT_BACK;
    change(Route.PAYMENT).advanceTo(HOLD_EXPIRY);
  }

  void read(UnreadEvent letter) {
    mail = mail.without(letter);
    hear(letter.reader(), letter.event());
  }

  void hear(String reader, Event event) {
    switch (reader) {
      case Route.ORDER -> commit(rules.orderHears(story, event, START));
      case Route.INVENTORY ->
          rules.inventoryHears(hold, event, stock, START).ifPresent(this::commit);
      default -> change(reader).hear(this, event);
    }
  }

  private void commit(OrderDecision decision) {
    story = decision.story();
    decision.events().forEach(this::publish);
  }

  private void commit(HoldRules.Decision decision) {
    hold = decision.hold();
    stock = decision.levels().map(stock::change).orElse(stock);
    publish(decision.event());
  }

  void publish(Event decided) {
    Event event = rules.said(decided);
    log = log.plus(event);
    if (event.is(PaymentRecorded.class)) {
      // The shop's own bank account stands in for the provider's books.
      ModelStep payment = change(Route.PAYMENT);
      payment.provider = payment.provider.with(Effect.STANDS);
    }
    for (String reader : readersOf(event)) {
      mail = mail.plus(reader, asRead(event));
    }
  }

  /** Only the orders topic is read with its bodies. */
  private static Event asRead(Event event) {
    return event.step().equals(Route.ORDER) ? event : event.withBody(null);
  }

  private List<String> readersOf(Event event) {
    List<String> readers = new ArrayList<>(3);
    if (!event.step().equals(Route.ORDER)) {
      readers.add(Route.ORDER);
    }
    if (HoldRules.concerns(event)) {
      readers.add(Route.INVENTORY);
    }
    for (ModelStep modelStep : modelSteps) {
      if (rules.of(modelStep.step).concerns(event)) {
        readers.add(modelStep.step);
      }
    }
    return readers;
  }

  /** This world after a service has lost its offsets, and read again all that it had read. */
  World afterRereading(String reader) {
    World after = new World(this);
    for (Event event : log.events()) {
      if (readersOf(event).contains(reader) && !mail.awaits(reader, event)) {
        after.hear(reader, asRead(event));
      }
    }
    return after;
  }
}
