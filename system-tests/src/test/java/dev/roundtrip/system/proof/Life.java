package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.avro.PaymentRecorded;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.inventory.rules.ShortageRules;
import dev.roundtrip.order.http.OrderViews;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.UnreadEvents.UnreadEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One order through all of its life, in every service and at every provider, and what can happen
 * next. A {@link World} goes deeper into its checkout.
 */
final class Life {
  static final List<String> ACTORS =
      List.of(Route.ORDER, Route.INVENTORY, Route.PAYMENT, Route.SHIPPING);

  final Rules rules;
  final Order order;
  final WayToPay checkout;
  OrderStory story;
  Details details;

  /** By warehouse. */
  Map<String, Hold> holds = Map.of();

  Depot depot;
  ModelWorker payment = new ModelWorker(Route.PAYMENT, ModelBank.UNTOUCHED);
  ModelWorker shipping = new ModelWorker(Route.SHIPPING, ModelCarrier.UNTOUCHED);
  UnreadEvents mail = UnreadEvents.NONE;
  Log log = new Log();

  /** What people have yet to do. Each may do it at any time, or never. */
  List<Wish> wishes = List.of();

  /** Whether somebody has taken money back at the provider. */
  boolean meddled;

  private OrderStory viewed;
  private OrderView view;

  Life(Rules rules, Order order, WayToPay checkout, Depot depot) {
    this.rules = rules;
    this.order = order;
    this.checkout = checkout;
    this.depot = depot;
    this.details = Details.asPlaced(order);
    commit(OrderRules.place(order, Route.STANDARD, "fingerprint", "shop", World.START));
  }

  Life(Life other) {
    rules = other.rules;
    order = other.order;
    checkout = other.checkout;
    story = other.story;
    details = other.details;
    holds = other.holds;
    depot = other.depot;
    payment = other.payment;
    shipping = other.shipping;
    mail = other.mail;
    log = other.log;
    wishes = other.wishes;
    meddled = other.meddled;
    viewed = other.viewed;
    view = other.view;
  }

  ModelWorker worker(String step) {
    return step.equals(Route.PAYMENT) ? payment : shipping;
  }

  /** The worker, to be changed: copies of a life share the other. */
  ModelWorker change(String step) {
    if (step.equals(Route.PAYMENT)) {
      payment = payment.copy();
    } else {
      shipping = shipping.copy();
    }
    return worker(step);
  }

  @SuppressWarnings("ReferenceEquality") // A story that has not been replaced has not changed.
  OrderView view() {
    if (viewed != story) {
      viewed = story;
      view = OrderViews.of(story);
    }
    return view;
  }

  ModelBank bank() {
    return (ModelBank) payment.books;
  }

  ModelCarrier carrier() {
    return (ModelCarrier) shipping.books;
  }

  boolean unwound() {
    return story.status() == Status.FAILED || story.status() == Status.CANCELLED;
  }

  List<Move<Life>> moves() {
    List<Move<Life>> moves = new ArrayList<>();
    ACTORS.forEach(actor -> addMoves(actor, moves));
    return moves;
  }

  void addMoves(String actor, List<Move<Life>> moves) {
    for (UnreadEvent letter : mail.next()) {
      if (letter.reader().equals(actor)) {
        moves.add(new Move<>(DUE, actor, life -> life.read(letter), "reads", letter));
      }
    }
    wishes.stream().distinct().forEach(wish -> wish.addMove(this, actor, moves));
    switch (actor) {
      case Route.ORDER -> Repairs.addMoves(this, moves);
      case Route.INVENTORY -> addExpiry(moves);
      default -> worker(actor).addMoves(rules, moves);
    }
  }

  private void addExpiry(List<Move<Life>> moves) {
    Hold own = holds.get(order.warehouse());
    if (own != null && own.expiresAt().isPresent()) {
      moves.add(new Move<>(MISHAP, Route.INVENTORY, Life::expire, "expires the hold"));
    }
  }

  private void expire() {
    String own = order.warehouse();
    commit(own, rules.shares().expire(holds.get(own), depot.in(own), World.HOLD_EXPIRY));
  }

  /** Tells what a warehouse lacks for this order, and adds it to what newer orders have borne. */
  void reviewShortage(String warehouse, Map<String, Long> borne) {
    Hold hold = holds.get(warehouse);
    if (hold != null) {
      List<Line> missing = ShortageRules.missingFrom(hold, depot.in(warehouse), borne);
      missing.forEach(line -> borne.merge(line.sku(), line.quantity(), Long::sum));
      ShortageRules.report(hold, missing, depot.in(warehouse), World.START).ifPresent(this::commit);
    }
  }

  void read(UnreadEvent letter) {
    mail = mail.without(letter);
    hear(letter.reader(), letter.event());
  }

  private void hear(String reader, Event event) {
    String warehouse = event.context().warehouse();
    switch (reader) {
      case Route.ORDER -> commit(rules.orderHears(story, event, World.START));
      case Route.INVENTORY ->
          commit(warehouse, rules.warehouseHears(holds.get(warehouse), event, depot.in(warehouse)));
      default -> change(reader).hear(this, event);
    }
  }

  void commit(OrderDecision decision) {
    story = decision.story();
    details = decision.details() == null ? details : decision.details();
    decision.events().forEach(this::publish);
  }

  private void commit(String warehouse, ShareRules.Reaction reaction) {
    reaction.hold().ifPresent(this::keep);
    reaction.decision().ifPresent(this::commit);
    for (Event message : reaction.messages()) {
      String queue = warehouse + " to " + message.context().warehouse();
      mail = mail.plus(new UnreadEvent(Route.INVENTORY, queue, message));
    }
  }

  private void commit(HoldRules.Decision decision) {
    keep(decision.hold());
    depot = depot.after(decision);
    publish(decision.event());
  }

  private void keep(Hold hold) {
    holds = new HashMap<>(holds);
    holds.put(hold.context().warehouse(), hold);
  }

  void publish(Event decided) {
    Event event = rules.said(decided);
    log = log.plus(event);
    if (event.is(PaymentRecorded.class)) {
      // The shop's own bank account stands in for the provider's books.
      change(Route.PAYMENT).book(bank().received(new MoneyPromises(this).owedByBuyer()), false);
    }
    for (String reader : ACTORS) {
      if (reads(reader, event)) {
        mail = mail.plus(reader, asRead(reader, event));
      }
    }
  }

  private static Event asRead(String reader, Event event) {
    return event.step().equals(Route.ORDER) || reader.equals(Route.ORDER)
        ? event
        : event.withBody(null);
  }

  private boolean reads(String reader, Event event) {
    return switch (reader) {
      case Route.ORDER -> !event.step().equals(Route.ORDER);
      case Route.INVENTORY -> HoldRules.concerns(event);
      default -> rules.runsOf(reader).concerns(event);
    };
  }

  /** This life after a service has lost its offsets, and read again all that it had read. */
  Life afterRereading(String reader) {
    Life after = new Life(this);
    for (Event event : log.events()) {
      if (reads(reader, event) && !mail.awaits(reader, event)) {
        after.hear(reader, asRead(reader, event));
      }
    }
    return after;
  }
}
