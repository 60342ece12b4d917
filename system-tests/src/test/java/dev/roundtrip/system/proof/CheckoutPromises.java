package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.order.rules.Balance;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import dev.roundtrip.system.proof.ModelProvider.News;

/** What Roundtrip guarantees of money that is awaited, authorised, due or recorded. */
final class CheckoutPromises {
  private CheckoutPromises() {}

  static void always(World world) {
    OrderStory story = world.story;
    ModelStep payment = world.modelStep(Route.PAYMENT);
    Effect effect = payment.provider.effect();
    boolean leaveToGo =
        story.status() == Status.DISPATCHED
            || (story.status() == Status.COMPLETED && !world.order.hasGoods());
    unless(
        !leaveToGo
            || effect.stands()
            || effect == Effect.NOT_NEEDED
            || payment.checkout == WayToPay.ON_DELIVERY,
        "the order may leave before its money is captured");
    if (payment.checkout.capturesLater()) {
      unless(
          !cancelledDuringCapture(story),
          "a cancellation was accepted while a dispatch awaited its capture");
    }
    if (payment.in(Phase.SECURED)) {
      unless(
          world
              .rules
              .dueAt(payment.step, payment.progress)
              .filter(World.LAPSE::isAfter)
              .isPresent(),
          "an authorisation is left to lapse");
    }
    if (quiet(world, payment)) {
      booksAgree(world, payment);
    }
  }

  private static boolean cancelledDuringCapture(OrderStory story) {
    boolean capturing = false;
    for (TimelineEntry entry : story.timeline()) {
      if (capturing && entry.type().equals("CancelRequested")) {
        return true;
      }
      capturing =
          entry.type().equals("CaptureRequested") || (capturing && !entry.type().equals("Charged"));
    }
    return false;
  }

  /** Whether all that happened to the money has been told, and read. */
  private static boolean quiet(World world, ModelStep payment) {
    return payment.progress != null
        && !payment.in(Phase.STUCK)
        && world.rules.of(payment.step).nextCall(payment.progress, 0).isEmpty()
        && payment.provider.news() == News.NONE
        && !payment.provider.listed()
        && !world.mail.awaits(Route.ORDER)
        && !world.mail.awaits(Route.PAYMENT);
  }

  private static void booksAgree(World world, ModelStep payment) {
    long amount = world.order.amount();
    Effect effect = payment.provider.effect();
    Balance real =
        new Balance(
            effect == Effect.AUTHORISED ? amount : 0,
            effect.stands() || effect == Effect.UNDONE ? amount : 0,
            effect == Effect.UNDONE || payment.settled ? amount : 0,
            0,
            payment.in(Phase.DUE) && effect == Effect.NONE ? amount : 0);
    unless(Balance.of(world.story).equals(real), "the view's money differs from the provider's");
    Log.Books books = world.log.books();
    unless(
        books.authorised() == real.authorised()
            && books.due() == real.due()
            && books.kept() == real.charged() - real.refunded(),
        "the audit's money differs from the provider's");
  }

  static void atRest(World world) {
    ModelStep payment = world.modelStep(Route.PAYMENT);
    Effect effect = payment.provider.effect();
    unless(!effect.secured(), "an authorisation is neither captured nor released");
    unless(
        effect != Effect.LAPSED || world.story.cause() != null,
        "an authorisation has lapsed unnoticed");
    unless(
        !payment.checkout.byBuyer() || !payment.idCommitted() || effect != Effect.NONE,
        "the buyer can still pay for an order that has ended");
  }
}
