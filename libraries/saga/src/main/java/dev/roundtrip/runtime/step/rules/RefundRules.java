package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parts that each give back an amount of one payment. This is the last guard on money.
 *
 * <p>The invariant: a refund is asked for only while the {@link RemainingMoney} has room for it,
 * and its amount changes only while it is withheld, which it is only when it is known not to have
 * been made.
 */
final class RefundRules implements PartRules {
  @Override
  public void hear(RunsTransition order, Part part, Event event) {
    int number = part.number();
    if (part.equals(Part.PROVIDER)) {
      ProviderFactRules.settle(order, event);
    } else if (event.is(RetryRequested.class) || event.is(SettleRequested.class)) {
      if (order.has(number)) {
        requested(order, order.get(number), event);
      }
    } else if (!order.has(number)) {
      // If the whole refund has overtaken the part, it covers the part too, and nothing is divided.
      if (order.account == null && order.checkout().cause() == null) {
        order.account = Account.EMPTY;
      }
      order.sharing(part, event.context().amount());
      order.change(number, work -> work.withhold(event));
      if (noLongerDue(order.checkout())) {
        // Cash that is recorded after all is the lesser amount, whichever was read first.
        reduceBy(order, order.get(number));
      } else if (order.checkout().cause() != null) {
        order.change(number, work -> close(work, Milestone.NOTHING_TO_UNDO));
      }
      adoptForgotten(order, part.id());
    }
  }

  /**
   * A part that is sent again after a restore may have its refund already, which has been told as
   * found. For the same amount that settles it, and for another a person decides.
   */
  static void adoptForgotten(RunsTransition order, String partId) {
    Account account = order.account;
    if (account == null) {
      return;
    }
    for (Run run : order.parts()) {
      boolean open = run.phase() == Phase.WITHHELD || run.phase() == Phase.UNDOING;
      for (Account.HandRefund refund : account.byHand()) {
        if (open
            && partId.equals(refund.part())
            && partId.equals(requireNonNull(run.progress().context().part()).id())) {
          adopt(order, run, refund);
          return;
        }
      }
    }
  }

  private static void adopt(RunsTransition order, Run run, Account.HandRefund refund) {
    order.account =
        requireNonNull(order.account)
            .clearing(run.number())
            .questioning(run.number(), refund.id()::equals);
    if (refund.unclaimed() == run.amount()) {
      order.change(
          run.number(),
          work -> {
            work.undo = work.undo.settledBy(refund.id());
            close(work, Milestone.UNDO_SETTLED);
          });
      countSettlement(order, run.number());
    }
  }

  /** A retry says that a refund by hand was other money only if the person had been told of it. */
  private static void requested(RunsTransition order, Run run, Event request) {
    if (request.is(RetryRequested.class)
        && Standing.REFUNDED_BY_HAND.equals(run.trouble())
        && run.phase() == Phase.STUCK
        && run.progress().lastEventOf(order.step).equals(request.causeId())) {
      order.account = requireNonNull(order.account).clearing(run.number());
    }
    order.pass(run.number(), request);
    countSettlement(order, run.number());
  }

  @Override
  public void checkoutHears(RunsTransition order, Event event) {
    requested(order, order.get(Run.CHECKOUT), event);
  }

  @Override
  public void wholeGivenUp(RunsTransition order, Event event) {
    if (order.account != null && order.checkout().phase() == Phase.DONE) {
      order.change(
          Run.CHECKOUT,
          work -> {
            work.learn(event.context().references());
            work.withhold(event);
          });
    } else {
      order.pass(Run.CHECKOUT, event);
    }
  }

  @Override
  public boolean bars(Runs runs, Run run) {
    Account account = runs.parts().account();
    return account != null && new RemainingMoney(account, runs.all()).bars(run);
  }

  @Override
  public void answered(RunsTransition order, int number, CallResult answer) {
    Outcome outcome = answer.outcome();
    Progress run = order.get(number).progress();
    boolean barred =
        run.phase() == Phase.UNDOING
            && answer.operation() == Operation.LOOK_UP
            && !answer.sentAt().isBefore(run.since());
    if (outcome instanceof Outcome.Found found) {
      ProviderFactRules.take(order, found.facts());
    } else if (barred && outcome instanceof Outcome.Done) {
      order.change(
          number,
          work -> {
            work.enter(Phase.WITHHELD);
            work.undo = work.undo.renumbered().late(Progress.Lateness.ON_TIME);
          });
    } else {
      // What a look finds of a barred undo counts as that undo's answer.
      PartRules.super.answered(
          order,
          number,
          barred ? new CallResult(Operation.COMPENSATE, outcome, answer.sentAt()) : answer);
      if (order.account != null && order.get(number).phase() == Phase.UNDONE) {
        order.account = order.account.clearing(number);
      }
      countSettlement(order, number);
    }
  }

  /** Counts a settlement that has just been taken, for what no refund by hand has paid of it. */
  private static void countSettlement(RunsTransition order, int number) {
    Account account = order.account;
    if (account == null || account.undoneWhole() || !order.justSettled(number)) {
      return;
    }
    Run run = order.get(number);
    String reference = run.progress().undoSoFar().settlement();
    Account claimed = account.claiming(number, reference, run.amount());
    long unpaid = run.amount() - (account.unclaimed() - claimed.unclaimed());
    long paid = Math.min(unpaid, RemainingMoney.of(order).leftFor(number));
    order.account = claimed.with(new Account.Settled(number, reference, paid));
    order.settledFor(number, paid);
  }

  @Override
  public List<Run> toReview(RunsTransition order) {
    Progress checkout = order.checkout();
    boolean taken =
        taken(checkout.phase())
            || (checkout.phase() == Phase.CLOSED
                && (checkout.undoSoFar().settled()
                    || (order.account != null && order.account.charged() > 0)));
    return taken && !checkout.context().mode().manual()
        ? List.of(order.sharing(Part.PROVIDER, 0))
        : List.of();
  }

  private static boolean taken(Phase checkout) {
    return checkout == Phase.DONE || RemainingMoney.refunds(checkout);
  }

  @Override
  public void reviewed(
      RunsTransition order, int number, Outcome outcome, Review.@Nullable Check check) {
    if (outcome instanceof Outcome.Found found) {
      ProviderFactRules.take(order, found.facts());
    } else if (outcome instanceof Outcome.Undone && order.checkout().phase() == Phase.DONE) {
      // A step that knows no parts can only say that all of it has gone back.
      long amount = order.checkout().context().amount();
      String id =
          outcome.references().getOrDefault(Context.REFUND_ID, StepRules.UNDONE_AT_PROVIDER);
      ProviderFactRules.take(
          order, Facts.ofPayment(amount, Set.of(new Facts.Refund(id, amount)), Set.of()));
    }
  }

  @Override
  public void reconcile(RunsTransition order) {
    if (order.account == null) {
      return;
    }
    if (order.account.charged() == 0 && taken(order.checkout().phase())) {
      order.account = order.account.charging(order.checkout().context().amount());
    }
    for (Run part : order.parts()) {
      if (part.phase() == Phase.WITHHELD) {
        releasePart(order, part);
      } else if (part.phase() == Phase.STUCK
          && requireNonNull(order.account).questions(part.number())
          && !Standing.REFUNDED_BY_HAND.equals(part.trouble())) {
        order.change(part.number(), work -> UndoRules.stuck(work, Standing.REFUNDED_BY_HAND));
      }
    }
    if (order.checkout().phase() == Phase.WITHHELD) {
      releaseCheckout(order);
    }
    ProviderFactRules.reportSurplus(order);
  }

  private static void releasePart(RunsTransition order, Run part) {
    int number = part.number();
    switch (order.checkout().phase()) {
      case SECURED, DUE -> reduceBy(order, part);
      // The call in flight may find the money taken.
      case VERIFYING, CAPTURING -> {}
      default -> {
        RemainingMoney balance = RemainingMoney.of(order);
        if (balance.account().charged() == 0) {
          order.change(number, work -> close(work, Milestone.NOTHING_TO_UNDO));
        } else if (!waitsForDispute(order, number)) {
          order.change(
              number,
              work ->
                  balance
                      .objectionTo(part)
                      .ifPresentOrElse(
                          trouble -> UndoRules.stuck(work, trouble),
                          () -> work.enter(Phase.UNDOING)));
        }
      }
    }
  }

  private static boolean noLongerDue(Progress checkout) {
    return checkout.phase() == Phase.CLOSED
        && checkout.context().mode() == Terms.Mode.ON_DELIVERY
        && !checkout.context().references().containsKey(Context.PAYMENT_REFERENCE);
  }

  private static void reduceBy(RunsTransition order, Run part) {
    reduce(order, part.amount());
    order.change(part.number(), work -> close(work, Milestone.REDUCED));
  }

  /** Takes an amount off what is secured or due. */
  static void reduce(RunsTransition order, long amount) {
    order.change(
        Run.CHECKOUT,
        work ->
            work.context = work.context.withAmount(Math.max(0, work.context.amount() - amount)));
  }

  private static void releaseCheckout(RunsTransition order) {
    if (waitsForDispute(order, Run.CHECKOUT)) {
      return;
    }
    long left = RemainingMoney.of(order).leftFor(Run.CHECKOUT);
    order.change(
        Run.CHECKOUT,
        work -> {
          work.context = work.context.withAmount(left);
          if (left == 0) {
            close(work, Milestone.NOTHING_TO_UNDO);
          } else {
            work.enter(Phase.UNDOING);
          }
        });
  }

  private static boolean waitsForDispute(RunsTransition order, int number) {
    boolean disputed = requireNonNull(order.account).dispute().isPresent();
    if (disputed
        && order.get(number).progress().undoSoFar().lateness() == Progress.Lateness.ON_TIME) {
      order.change(number, work -> UndoRules.delayed(work, Standing.DISPUTED));
    }
    return disputed;
  }

  private static void close(StepTransition work, Milestone why) {
    work.enter(Phase.CLOSED);
    work.say(why);
  }
}
