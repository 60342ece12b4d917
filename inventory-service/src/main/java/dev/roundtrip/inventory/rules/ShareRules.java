package dev.roundtrip.inventory.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.Relayed;
import dev.roundtrip.inventory.rules.Hold.Phase;
import dev.roundtrip.inventory.rules.HoldRules.Decision;
import dev.roundtrip.inventory.rules.Shares.Goal;
import dev.roundtrip.inventory.rules.Shares.Round;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an order's holds in several warehouses all or none. An order in one warehouse goes straight
 * to {@link HoldRules}.
 *
 * <p>Only the order's own warehouse hears other services. It asks its shares to reserve, confirm or
 * release, and does the same itself once all have answered, so its event speaks for them. Messages
 * between two warehouses keep their order. A release can therefore cut into any round: each share
 * undoes whatever it was asked before, and late answers to that are ignored.
 */
public final class ShareRules {
  /** The types of the messages, which go on with their goal. */
  private static final String REQUEST = "ShareRequest.";

  private static final String ANSWER = "ShareAnswer.";

  /** The references by which a request names who asks, and an answer who answers. */
  private static final String FROM = "from";

  /**
   * What a warehouse does about one input.
   *
   * @param hold its next state, if that changed
   * @param decision the event that it publishes, if any. Its hold is the same
   * @param messages each for the warehouse of its context
   */
  public record Reaction(Optional<Hold> hold, Optional<Decision> decision, List<Event> messages) {
    static final Reaction NONE = of(Optional.empty(), List.of());

    static Reaction of(Optional<Decision> decision, List<Event> messages) {
      return new Reaction(decision.map(Decision::hold), decision, messages);
    }

    static Reaction of(Decision decision) {
      return of(Optional.of(decision), List.of());
    }
  }

  private final HoldRules rules;

  public ShareRules(HoldRules rules) {
    this.rules = rules;
  }

  /** Whether {@link #hear} could do anything with the event. */
  public static boolean concerns(Event event) {
    return isMessage(event, REQUEST) || isMessage(event, ANSWER) || HoldRules.concerns(event);
  }

  /**
   * Reacts to an event or a message. {@code hold} is the order's in the warehouse of its context.
   */
  public Reaction hear(@Nullable Hold hold, Event event, Shelves shelves, Instant now) {
    if (isMessage(event, REQUEST)) {
      return answer(hold, event, shelves, now);
    }
    if (isMessage(event, ANSWER)) {
      return takeAnswer(requireNonNull(hold), event, shelves, now);
    }
    Optional<Hold> gathering = hold == null ? gathering(event) : Optional.empty();
    if (gathering.isPresent() && lack(gathering.get(), shelves).isEmpty()) {
      return gather(gathering.get(), event, now);
    }
    return hold == null || hold.shares() == null
        ? Reaction.of(rules.hear(hold, event, shelves, now), List.of())
        : lead(hold, hold.shares(), event, shelves, now);
  }

  public Reaction expire(Hold hold, Shelves shelves, Instant now) {
    Optional<Decision> expired = rules.expire(hold, shelves, now);
    return hold.shares() == null || expired.isEmpty()
        ? Reaction.of(expired, List.of())
        : ask(hold, Goal.RELEASE, hold.lastEventId(), expired.get().event().cause(), now);
  }

  /**
   * Whether reading another service's event would change any of the order's holds.
   *
   * @param holdOf the order's hold in the warehouse of an event's context
   */
  public boolean wouldChange(
      Event event,
      Function<Event, @Nullable Hold> holdOf,
      Function<String, Shelves> shelvesOf,
      Instant now) {
    Reaction reaction =
        hear(holdOf.apply(event), event, shelvesOf.apply(event.context().warehouse()), now);
    return reaction.hold().isPresent()
        || reaction.messages().stream()
            .anyMatch(passed -> wouldChange(passed, holdOf, shelvesOf, now));
  }

  /** Repeats the requests of a release that is under way, since a rebuild keeps no messages. */
  public Reaction askAgain(Hold hold, Instant now) {
    Round round = hold.shares() == null ? null : hold.shares().round();
    return round == null || round.goal() != Goal.RELEASE
        ? Reaction.NONE
        : ask(hold, Goal.RELEASE, round.causeId(), round.cause(), now);
  }

  /** The first hold of the order that the event places, if it has goods in other warehouses. */
  static Optional<Hold> gathering(Event event) {
    if (!(event.body() instanceof OrderPlaced placed) || !namesWarehouses(placed)) {
      return Optional.empty();
    }
    List<Line> lines = Line.fromAvro(placed.getLines());
    List<String> others = List.copyOf(GoodsByWarehouse.elsewhere(event.context(), lines).keySet());
    List<Line> wanted =
        GoodsByWarehouse.here(event.context(), lines).entrySet().stream()
            .map(it -> Line.of(it.getKey(), it.getValue()))
            .toList();
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(HoldRules.wanting(event, wanted).with(new Shares(others, null)));
  }

  private static Optional<Failure> lack(Hold gathering, Shelves shelves) {
    return GoodsByWarehouse.lack(
        GoodsByWarehouse.here(gathering.context(), gathering.lines()), shelves);
  }

  private static Reaction gather(Hold hold, Event event, Instant now) {
    OrderPlaced placed = (OrderPlaced) requireNonNull(event.body());
    Map<String, List<Line>> others =
        GoodsByWarehouse.elsewhere(event.context(), Line.fromAvro(placed.getLines()));
    Reaction asked = ask(hold, Goal.RESERVE, event.id(), null, now);
    List<Event> requests = new ArrayList<>();
    for (Event request : asked.messages()) {
      List<Line> theirs = requireNonNull(others.get(request.context().warehouse()));
      requests.add(request.withBody(new OrderPlaced(Line.toAvro(theirs), placed.getBy())));
    }
    return new Reaction(asked.hold(), Optional.empty(), requests);
  }

  /** The order's own warehouse hears another service. */
  private Reaction lead(Hold hold, Shares shares, Event event, Shelves shelves, Instant now) {
    if (PartStockRules.concerns(event)) {
      List<Event> passed = new ArrayList<>();
      Map<String, List<Line>> others =
          GoodsByWarehouse.elsewhere(event.context(), PartStockRules.linesOf(event));
      for (int share : shares.numbers()) {
        List<Line> theirs = others.get(shares.warehouses().get(share - 1));
        if (theirs != null) {
          passed.add(passOn(PartStockRules.withLines(event, theirs), shares, share));
        }
      }
      return Reaction.of(rules.hear(hold, event, shelves, now), passed);
    }
    Round round = shares.round();
    if (round != null && round.goal() == Goal.RELEASE) {
      return Reaction.NONE;
    }
    // After a rebuild a share may have yet to hear of a dispatch that this warehouse has handled.
    if (event.is(Dispatched.class) && hold.phase() != Phase.CLOSED) {
      return Reaction.of(
          rules.hear(hold, event, shelves, now),
          shares.numbers().stream()
              .map(share -> passOn(event.withBody(new Relayed()), shares, share))
              .toList());
    }
    if (!hold.open()) {
      return Reaction.NONE;
    }
    // Only a rebuild leaves a hold that gathers and has asked nobody.
    if (round == null && hold.phase() == Phase.GATHERING && event.is(OrderPlaced.class)) {
      return gather(hold, event, now);
    }
    Hold informed = hold.in(hold.context().with(event.context().references()));
    if (HoldRules.nextStepGaveUp(event)) {
      return ask(informed, Goal.RELEASE, event.id(), event.cause(), now);
    }
    return round == null && hold.phase() == Phase.CONFIRMING && HoldRules.shipped(event)
        ? ask(informed, Goal.CONFIRM, event.id(), null, now)
        : Reaction.NONE;
  }

  private static Reaction ask(
      Hold hold, Goal goal, String causeId, @Nullable Failure cause, Instant now) {
    Shares shares = requireNonNull(hold.shares()).asking(goal, causeId, cause);
    Context own = hold.context().with(Map.of(FROM, hold.context().warehouse()));
    List<Event> requests = new ArrayList<>();
    for (int share : shares.numbers()) {
      Context theirs = own.inWarehouse(shares.warehouses().get(share - 1), share);
      requests.add(message(hold, REQUEST + goal, causeId, cause, theirs, now));
    }
    return new Reaction(Optional.of(hold.with(shares)), Optional.empty(), requests);
  }

  /** A share does as it is asked, unless it has already, and always answers. */
  private Reaction answer(@Nullable Hold hold, Event request, Shelves shelves, Instant now) {
    Goal goal = goalOf(request, REQUEST);
    String causeId = requireNonNull(request.causeId());
    Context asked = request.context();
    Optional<Decision> decision = Optional.empty();
    if (hold == null && goal == Goal.RESERVE) {
      List<Line> lines = Line.fromAvro(((OrderPlaced) requireNonNull(request.body())).getLines());
      Hold wanting = HoldRules.wanting(request, lines).in(withoutReferences(asked));
      decision = Optional.of(rules.reserve(wanting, causeId, shelves, now));
    } else if (hold == null) {
      // A rebuild has lost the request to reserve.
      Hold wanting = HoldRules.wanting(request, List.of()).in(withoutReferences(asked));
      decision =
          Optional.of(new HoldTransition(wanting, causeId, shelves, now).giveUp(request.cause()));
    } else if (goal == Goal.CONFIRM && hold.phase() == Phase.CONFIRMING) {
      decision = Optional.of(new HoldTransition(hold, causeId, shelves, now).confirm());
    } else if (goal == Goal.RELEASE && hold.phase().holds()) {
      decision =
          Optional.of(new HoldTransition(hold, causeId, shelves, now).giveUp(request.cause()));
    }
    Hold after = decision.map(Decision::hold).orElseGet(() -> requireNonNull(hold));
    Context back =
        asked
            .inWarehouse(requireNonNull(asked.references().get(FROM)), null)
            .with(Map.of(FROM, String.valueOf(asked.share())));
    Failure cause = decision.map(made -> made.event().cause()).orElse(null);
    return Reaction.of(
        decision, List.of(message(after, ANSWER + goal, after.lastEventId(), cause, back, now)));
  }

  private Reaction takeAnswer(Hold hold, Event answer, Shelves shelves, Instant now) {
    Shares shares = requireNonNull(hold.shares());
    Round round = shares.round();
    if (round == null || round.goal() != goalOf(answer, ANSWER)) {
      return Reaction.NONE;
    }
    if (round.goal() == Goal.RESERVE && answer.cause() != null) {
      return ask(hold, Goal.RELEASE, requireNonNull(answer.causeId()), answer.cause(), now);
    }
    int from = Integer.parseInt(requireNonNull(answer.context().references().get(FROM)));
    List<Integer> waiting = round.waiting().stream().filter(share -> share != from).toList();
    if (!waiting.isEmpty()) {
      Round rest = new Round(round.goal(), waiting, round.causeId(), round.cause());
      return new Reaction(
          Optional.of(hold.with(new Shares(shares.warehouses(), rest))),
          Optional.empty(),
          List.of());
    }
    Hold answered = hold.with(new Shares(shares.warehouses(), null));
    HoldTransition own = new HoldTransition(answered, round.causeId(), shelves, now);
    return switch (round.goal()) {
      case RESERVE ->
          // Its own goods may have been sold while it waited.
          lack(hold, shelves)
              .map(lack -> ask(hold, Goal.RELEASE, round.causeId(), lack, now))
              .orElseGet(() -> Reaction.of(rules.reserve(answered, round.causeId(), shelves, now)));
      case CONFIRM -> Reaction.of(own.confirm());
      case RELEASE -> Reaction.of(own.giveUp(round.cause()));
    };
  }

  private static Event passOn(Event event, Shares shares, int share) {
    return new Event(
        event.orderId(),
        event.step(),
        event.sequence(),
        event.causeId(),
        event.time(),
        event.type(),
        event.signal(),
        event.standing(),
        null,
        null,
        event.route(),
        event.cause(),
        withoutReferences(event.context()).inWarehouse(shares.warehouses().get(share - 1), share),
        event.body());
  }

  /** A share has a reservation of its own, and the order's references would overwrite its id. */
  private static Context withoutReferences(Context context) {
    return new Context(
        context.amount(),
        context.currency(),
        context.warehouse(),
        context.placedAt(),
        null,
        Map.of(),
        context.terms(),
        context.packing(),
        context.part(),
        context.share());
  }

  /** A note of inventory's to itself, which is never published as one of the order's events. */
  public static Event message(
      Hold hold,
      String type,
      @Nullable String causeId,
      @Nullable Failure cause,
      Context context,
      Instant now) {
    return new Event(
        hold.orderId(),
        Route.INVENTORY,
        hold.sequence(),
        causeId,
        now,
        type,
        Signal.NOTE,
        Standing.DONE,
        null,
        null,
        hold.route(),
        cause,
        context,
        new Relayed());
  }

  private static boolean namesWarehouses(OrderPlaced placed) {
    return placed.getLines().stream().anyMatch(line -> line.getWarehouse() != null);
  }

  private static boolean isMessage(Event event, String kind) {
    return event.step().equals(Route.INVENTORY) && event.type().startsWith(kind);
  }

  private static Goal goalOf(Event message, String kind) {
    return Goal.valueOf(message.type().substring(kind.length()));
  }
}
