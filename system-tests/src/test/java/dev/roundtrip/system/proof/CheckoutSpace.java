package dev.roundtrip.system.proof;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.UnreadEvents.UnreadEvent;
import dev.roundtrip.system.proof.World.Outage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One order from its placing to its end, with no part. */
final class CheckoutSpace implements Search.Space<World> {
  /**
   * What to search.
   *
   * @param viewLags whether the order service falls behind too. Otherwise it reads at once, and
   *     only its commands are late.
   */
  record Scope(
      WayToPay checkout, boolean goods, Route route, Outage outage, boolean viewLags, int mishaps) {
    /** An order with goods. */
    Scope(WayToPay checkout, Route route, Outage outage, boolean viewLags, int mishaps) {
      this(checkout, true, route, outage, viewLags, mishaps);
    }
  }

  private final Scope scope;
  private final Signature signature;

  CheckoutSpace(Scope scope) {
    this.scope = scope;
    this.signature = new Signature(scope.viewLags);
  }

  @Override
  public int mishaps() {
    return scope.mishaps;
  }

  @Override
  public List<World> starts(Rules rules) {
    Order order = scope.checkout.order("o", List.of(new Line("mug", 2, scope.goods)), 5000);
    return Stream.of(1, 3)
        .map(onHand -> Stock.EMPTY.receive("mug", onHand))
        .map(stock -> new World(rules, order, scope.checkout, scope.route, stock, scope.outage))
        .toList();
  }

  @Override
  public World copy(World world) {
    return new World(world);
  }

  @Override
  public List<Move<World>> moves(World world) {
    return world.moves();
  }

  @Override
  public boolean calls(Move<World> move, World before, World after) {
    return !move.actor().equals(Route.ORDER)
        && !move.actor().equals(Route.INVENTORY)
        && before.modelStep(move.actor()).answer == null
        && after.modelStep(move.actor()).answer != null;
  }

  @Override
  public List<Move<World>> afterCall(World world, String actor) {
    Promises.always(world);
    List<Move<World>> next = new ArrayList<>();
    world.addMoves(actor, next);
    return next;
  }

  @Override
  public void finishMove(World world) {
    readAtOnce(world);
    Promises.audited(world);
  }

  /** A closed step stays closed, unless a person records money. So it is all one when it reads. */
  private void readAtOnce(World world) {
    while (true) {
      Optional<UnreadEvent> letter =
          world.mail.letters().stream()
              .filter(
                  each ->
                      switch (each.reader()) {
                        case Route.ORDER -> !scope.viewLags;
                        case Route.INVENTORY -> world.holdIs(Hold.Phase.CLOSED);
                        default ->
                            world.modelStep(each.reader()).in(Phase.CLOSED)
                                && !world.modelStep(each.reader()).checkout.manual();
                      })
              .findFirst();
      if (letter.isEmpty()) {
        return;
      }
      world.read(letter.get());
    }
  }

  @Override
  public void check(World world, Optional<String> actor) {
    Promises.always(world);
    Promises.stock(world.stock, List.of(world));
    // Only a service that has just moved can read its history otherwise than it did before.
    actor.ifPresent(reader -> Promises.actsOnce(world, reader));
  }

  @Override
  public void checkAtRest(World world) {
    Promises.atRest(world);
  }

  @Override
  public void note(World world, Set<String> seen) {
    world.log.note(seen);
    world.modelSteps.stream()
        .filter(modelStep -> modelStep.progress != null)
        .forEach(modelStep -> seen.add(modelStep.progress.phase().name()));
  }

  @Override
  public String signature(World world) {
    return signature.of(world);
  }
}
