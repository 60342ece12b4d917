package dev.roundtrip.system.proof;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Parts;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.UnreadEvents.UnreadEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A completed order, and some deeds that race each other. The order service and inventory read at
 * once here, and fall behind only in the simulation.
 */
final class LifeSpace implements Search.Space<Life> {
  /** What to search. */
  record Race(Stage stage, List<Deed> deeds, int mishaps) {}

  private final Race race;

  /** Each service reads each history again once, and not in every state. */
  private final Set<String> reread = new HashSet<>();

  /** Every field counts, unless it is listed here. */
  private final FieldEncoder encoder =
      new FieldEncoder()
          // These never change, or no rule reads them.
          .omit(Life.class, "rules", "order", "details", "viewed", "view")
          .omit(OrderStory.class, "orderId", "lines", "route", "fingerprint")
          .omit(Progress.class, "orderId", "route")
          .omit(Stock.class, "nextSequence")
          // The past counts as each series' events with their causes, however the series crossed.
          .replace(Life.class, "log", life -> life.log.history())
          .replace(OrderStory.class, "timeline", OrderStory::captureOpen)
          .omit(Parts.class, "history")
          .replace(UnreadEvent.class, "event", it -> List.of(it.event().id(), it.event().type()));

  LifeSpace(Race race) {
    this.race = race;
  }

  @Override
  public int mishaps() {
    return race.mishaps;
  }

  @Override
  public List<Life> starts(Rules rules) {
    Life life = race.stage.reach(rules);
    List<Deed> deeds = race.deeds;
    // A deed that is done twice has two ids.
    life.wishes =
        IntStream.range(0, deeds.size())
            .mapToObj(at -> new Wish(deeds.get(at), at - deeds.indexOf(deeds.get(at))))
            .toList();
    return List.of(life);
  }

  @Override
  public Life copy(Life life) {
    return new Life(life);
  }

  @Override
  public List<Move<Life>> moves(Life life) {
    return life.moves();
  }

  @Override
  public boolean calls(Move<Life> move, Life before, Life after) {
    return (before.payment.flight == null && after.payment.flight != null)
        || (before.shipping.flight == null && after.shipping.flight != null);
  }

  @Override
  public List<Move<Life>> afterCall(Life life, String actor) {
    List<Move<Life>> next = new ArrayList<>();
    life.addMoves(actor, next);
    return next;
  }

  @Override
  public void finishMove(Life life) {
    for (var letter = prompt(life); letter.isPresent(); letter = prompt(life)) {
      life.read(letter.get());
    }
    LifePromises.audited(life);
  }

  private Optional<UnreadEvent> prompt(Life life) {
    return life.mail.letters().stream()
        .filter(it -> it.reader().equals(Route.ORDER) || it.reader().equals(Route.INVENTORY))
        .findFirst();
  }

  @Override
  public void check(Life life, Optional<String> actor) {
    LifePromises.always(life);
    UnitPromises.shelves(life.depot, List.of(life));
    // Inventory may have read during anybody's move.
    Stream.concat(actor.stream(), Stream.of(Route.INVENTORY))
        .filter(reader -> reread.add(reader + life.log.history() + life.mail))
        .forEach(reader -> LifePromises.actsOnce(life, reader));
  }

  @Override
  public void checkAtRest(Life life) {
    LifePromises.atRest(life);
  }

  @Override
  public void note(Life life, Set<String> seen) {
    life.log.note(seen);
  }

  @Override
  public String signature(Life life) {
    return encoder.encode(life);
  }
}
