package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeSettled;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import org.jspecify.annotations.Nullable;

/** Books to an order's {@link Account} what one of payment's own events tells of its money. */
final class AccountRecall {
  private AccountRecall() {}

  /** The run is as it was before the event. */
  static void recall(RunsTransition order, int number, @Nullable Milestone milestone, Event said) {
    if (order.account == null) {
      if (number == Part.PROVIDER.number()) {
        ProviderFactRules.openAccount(order, order.checkout().context().chargedAmount());
      } else if (number != Run.CHECKOUT && milestone != Milestone.NOTHING_TO_UNDO) {
        order.account = Account.EMPTY;
      } else {
        return;
      }
    }
    if (milestone == null) {
      finding(order, said);
    } else {
      outcome(order, number, milestone, said);
    }
  }

  private static void outcome(RunsTransition order, int number, Milestone milestone, Event said) {
    long amount = said.context().amount();
    if (number == Run.CHECKOUT
        && account(order).charged() == 0
        && amount > order.checkout().context().amount()) {
      ProviderFactRules.taken(order, amount);
    }
    Account account = account(order);
    if (milestone == Milestone.REDUCED) {
      RefundRules.reduce(order, amount);
    } else if (milestone == Milestone.UNDONE) {
      order.account = account.clearing(number);
    } else if (milestone == Milestone.UNDO_FAILED) {
      order.account = afterFailure(account, order.get(number), said);
    } else if (said.body() instanceof RefundSettled settled && !account.undoneWhole()) {
      order.account =
          account
              .claiming(number, settled.getReference(), amount)
              .with(new Account.Settled(number, settled.getReference(), settled.getAmount()));
    }
  }

  /** Its trouble shows whether a refund by hand was found while the run was open. */
  private static Account afterFailure(Account account, Run run, Event said) {
    if (run.phase() == Phase.CLOSED) {
      return account.unsettling(run.number());
    }
    return Standing.REFUNDED_BY_HAND.equals(said.trouble()) && !account.questions(run.number())
        ? account.questioning(run.number(), any -> true)
        : account;
  }

  private static void finding(RunsTransition order, Event said) {
    Account account = account(order);
    Object body = said.body();
    if (body instanceof RefundFound found) {
      // The event has only what counts of it. The next look brings the rest.
      Facts.Refund refund = new Facts.Refund(found.getRefundId(), found.getAmount());
      ProviderFactRules.book(order, refund, found.getAmount());
    } else if (body instanceof FoundRefundFailed failed) {
      order.account = account.withoutRefund(failed.getRefundId());
    } else if (body instanceof DisputeOpened it) {
      order.account =
          account.with(new Facts.Dispute(it.getDisputeId(), it.getAmount(), Facts.Verdict.OPEN));
    } else if (body instanceof DisputeWon it) {
      order.account =
          account.with(new Facts.Dispute(it.getDisputeId(), it.getAmount(), Facts.Verdict.WON));
    } else if (body instanceof DisputeLost it) {
      order.account =
          account.with(new Facts.Dispute(it.getDisputeId(), it.getAmount(), Facts.Verdict.LOST));
    } else if (body instanceof DisputeSettled) {
      order.account = account.acceptingLosses();
    } else if (body instanceof SurplusSettled it) {
      order.account =
          account.with(
              new Account.Settled(Part.PROVIDER.number(), it.getReference(), it.getAmount()));
    }
  }

  private static Account account(RunsTransition order) {
    return requireNonNull(order.account);
  }
}
