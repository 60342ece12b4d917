package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import dev.roundtrip.system.proof.World.Outage;
import java.util.List;
import java.util.Objects;

/** What Roundtrip guarantees, judged by the providers' books and the units received. */
final class Promises {
  private Promises() {}

  /** After every move. */
  static void always(World world) {
    OrderStory story = world.story;
    ModelStep shipping = world.modelStep(Route.SHIPPING);
    ModelStep payment = world.modelStep(Route.PAYMENT);
    CheckoutPromises.always(world);
    // Nobody can stop an authorisation from ending. The order then fails, and must not be
    // dispatched.
    boolean lapsed = payment.provider.effect() == Effect.LAPSED;
    if ((story.status() == Status.COMPLETED && !lapsed) || story.status() == Status.DISPATCHED) {
      unless(paidAndHeld(world) && delivered(shipping), "completed without stock, money and label");
    }
    if (told(story, "OrderCompleted") && shipping.mayHaveEffect() && !shipping.settled && !lapsed) {
      unless(paidAndHeld(world), "a parcel can leave without its money or stock");
    }
    if (told(story, "CancelRequested")) {
      unless(story.status() != Status.COMPLETED, "completed while being cancelled");
      unless(
          story.status() != Status.DISPATCHED || shipping.provider.effect() == Effect.GONE,
          "both a cancellation and a dispatch were accepted");
    }
    if (world.outage == Outage.PAYMENT_BACK && !payment.checkout.manual()) {
      unless(!payment.mayHaveEffect(), "charged for an expired hold");
    }
    for (ModelStep modelStep : world.modelSteps) {
      Effect effect = modelStep.provider.effect();
      unless(!modelStep.settled || effect.stands(), "both settled by a person and undone");
      unless(
          !modelStep.in(Phase.STUCK)
              || modelStep.undoFailed
              || effect == Effect.GONE
              || (modelStep.checkout.manual() && effect.stands()),
          "a person is called although the provider has refused nothing");
      if (unwound(story) && owes(modelStep) && knowable(world, modelStep)) {
        unless(
            story.outstanding().stream().anyMatch(state -> state.step().equals(modelStep.step)),
            "the view hides what is owed");
      }
    }
  }

  /** The audit finds fault only with what a stuck step has told a person of. */
  static void audited(World world) {
    for (Finding finding : world.log.books().findings()) {
      boolean told =
          switch (finding.kind()) {
            case CHARGE_WITHOUT_SHIPMENT_OR_REFUND -> world.log.stuck(Route.PAYMENT);
            case SHIPMENT_WITHOUT_PAYMENT ->
                world.log.stuck(Route.SHIPPING)
                    || waived(world)
                    || leftTooLate(world)
                    || leftUncaptured(world);
            default -> false;
          };
      unless(told, "the audit finds " + finding.kind() + ": " + finding.detail());
    }
  }

  /** So is a parcel that left although its hold had expired. */
  private static boolean leftTooLate(World world) {
    return world.holdIs(Hold.Phase.CLOSED)
        && world.modelStep(Route.SHIPPING).provider.effect() == Effect.GONE;
  }

  /** And one that the carrier took before its dispatch, if its capture fails or hangs. */
  private static boolean leftUncaptured(World world) {
    return world.modelStep(Route.SHIPPING).provider.effect() == Effect.GONE
        && (world.modelStep(Route.PAYMENT).provider.effect() == Effect.LAPSED
            || world.log.stuck(Route.PAYMENT));
  }

  /** A payment step that skips an order with a price is rightly reported too. */
  private static boolean waived(World world) {
    return world.modelStep(Route.PAYMENT).provider.effect() == Effect.NOT_NEEDED;
  }

  /** A service that reads its topics again from the start changes nothing and says nothing. */
  static void actsOnce(World world, String reader) {
    World after = world.afterRereading(reader);
    boolean same =
        after.log == world.log
            && Objects.equals(after.story, world.story)
            && Objects.equals(after.hold, world.hold)
            && Objects.equals(after.stock, world.stock);
    for (ModelStep modelStep : world.modelSteps) {
      same &= Objects.equals(modelStep.progress, after.modelStep(modelStep.step).progress);
    }
    unless(same, "an event that is read again acts again");
  }

  /** Once nothing more is due to happen. */
  static void atRest(World world) {
    OrderStory story = world.story;
    unless(!world.holdIs(Hold.Phase.CONFIRMING), "stock is held for ever");
    unless(story.early().isEmpty(), "an event is missing from the order's story");
    List<String> stuck =
        world.modelSteps.stream()
            .filter(modelStep -> modelStep.in(Phase.STUCK))
            .map(modelStep -> modelStep.step)
            .toList();
    unless(story.stuckSteps().equals(stuck), "the attention list is wrong");
    // Only a label that could not be voided may hold an order up.
    boolean right =
        switch (story.status()) {
          case PENDING -> false;
          case COMPENSATING -> stuck.equals(List.of(Route.SHIPPING)) && paidAndHeld(world);
          case COMPLETED -> world.holdIs(Hold.Phase.CONFIRMED);
          case DISPATCHED -> world.holdIs(Hold.Phase.HANDED_OVER);
          case FAILED -> world.holdIs(Hold.Phase.CLOSED);
          case CANCELLED -> world.holdIs(Hold.Phase.CLOSED) && told(story, "CancelRequested");
        };
    unless(right, "the order is stuck");
    CheckoutPromises.atRest(world);
    ModelStep payment = world.modelStep(Route.PAYMENT);
    unless(
        payment.in(Phase.STUCK)
            || world.log.books().kept() == (owes(payment) ? world.order.amount() : 0),
        "the audit's books differ from the provider's");
    if (unwound(story)) {
      for (ModelStep modelStep : world.modelSteps) {
        unless(
            !owes(modelStep) || stuck.contains(modelStep.step),
            "money or a label is kept, and nobody is told");
      }
    }
    if (story.status().ended() && world.outage != Outage.PAYMENT_DOWN) {
      unless(
          story.outstanding().stream().map(StepState::step).toList().equals(stuck),
          "a step is outstanding for ever");
    }
  }

  /** Every unit received is available, held for one order's own lines, or handed over. */
  static void stock(Stock stock, List<World> worlds) {
    stock
        .received()
        .forEach(
            (sku, received) -> {
              Level level = stock.levels().get(sku);
              unless(
                  level.confirming() == units(worlds, sku, Hold.Phase.CONFIRMING)
                      && level.confirmed() == units(worlds, sku, Hold.Phase.CONFIRMED)
                      && level.onHand() == received - units(worlds, sku, Hold.Phase.HANDED_OVER),
                  "the stock does not add up");
            });
  }

  private static long units(List<World> worlds, String sku, Hold.Phase phase) {
    long units = 0;
    for (World world : worlds) {
      if (world.holdIs(phase)) {
        for (Line line : world.order.lines()) {
          units += line.goods() && line.sku().equals(sku) ? line.quantity() : 0;
        }
      }
    }
    return units;
  }

  private static boolean owes(ModelStep modelStep) {
    return modelStep.mayHaveEffect() && !modelStep.settled;
  }

  /**
   * When a hold expires, the view cannot know of a step until it has read the step's first event.
   * Nor can it know of news that reopens a closed step (a refund that fails later, a label after
   * its watch began) until the step has looked and the view has read that too.
   */
  private static boolean knowable(World world, ModelStep modelStep) {
    if (modelStep.provider.listed()
        || modelStep.in(Phase.RECHECKING)
        || modelStep.in(Phase.WATCHING)) {
      return false;
    }
    boolean heardOf =
        !Failure.HOLD_EXPIRED.equals(world.story.cause().reason())
            || world.story.steps().stream().anyMatch(state -> state.step().equals(modelStep.step));
    boolean mayHaveReopened =
        modelStep.provider.attempt() > 0 || !modelStep.step.equals(Route.PAYMENT);
    return !world.mail.awaits(Route.ORDER) || (heardOf && !mayHaveReopened);
  }

  private static boolean paidAndHeld(World world) {
    return (world.holdIs(Hold.Phase.CONFIRMED) || world.holdIs(Hold.Phase.HANDED_OVER))
        && world.modelSteps.stream()
            .allMatch(modelStep -> modelStep.step.equals(Route.SHIPPING) || delivered(modelStep));
  }

  private static boolean delivered(ModelStep modelStep) {
    Effect effect = modelStep.provider.effect();
    return effect.stands()
        || effect.secured()
        || effect == Effect.NOT_NEEDED
        || modelStep.in(Phase.DUE);
  }

  private static boolean unwound(OrderStory story) {
    return story.status() == Status.FAILED || story.status() == Status.CANCELLED;
  }

  static boolean told(OrderStory story, String type) {
    for (var entry : story.timeline()) {
      if (entry.type().equals(type)) {
        return true;
      }
    }
    return false;
  }
}
