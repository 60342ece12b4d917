package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeSettled;
import dev.roundtrip.avro.DisputeWon;
import dev.roundtrip.avro.FoundRefundFailed;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;

/**
 * What happens to a payment without Roundtrip. It is booked to the account, and told in the
 * provider's part.
 */
final class ProviderFactRules {
  private static final int PROVIDER = Part.PROVIDER.number();

  private ProviderFactRules() {}

  static void take(RunsTransition order, Facts facts) {
    if (order.account == null && !open(order, facts)) {
      return;
    }
    if (!account(order).undoneWhole()) {
      taken(order, facts.taken());
      for (Account.HandRefund known : account(order).byHand()) {
        facts.refunds().stream()
            .filter(refund -> refund.id().equals(known.id()))
            .findAny()
            .ifPresentOrElse(refund -> complete(order, known, refund), () -> failed(order, known));
      }
      facts.refunds().stream()
          .filter(
              refund ->
                  account(order).byHand().stream()
                      .noneMatch(known -> known.id().equals(refund.id())))
          .sorted(Comparator.comparing(Facts.Refund::id))
          .forEach(refund -> found(order, refund));
    }
    facts.disputes().stream()
        .filter(dispute -> !account(order).disputes().contains(dispute))
        .sorted(Comparator.comparing(Facts.Dispute::id))
        .forEach(dispute -> judged(order, dispute));
  }

  /** Once a whole payment is being undone, refunds by hand count towards that, and are no news. */
  private static boolean open(RunsTransition order, Facts facts) {
    Phase phase = order.checkout().phase();
    if (facts.disputes().isEmpty() && (facts.refunds().isEmpty() || phase != Phase.DONE)) {
      return false;
    }
    openAccount(order, facts.taken());
    return true;
  }

  static void openAccount(RunsTransition order, long charged) {
    Phase phase = order.checkout().phase();
    Account account = Account.EMPTY.charging(charged);
    order.account =
        phase == Phase.UNDONE || phase == Phase.RECHECKING || phase == Phase.CLOSED
            ? account.asUndoneWhole()
            : account;
  }

  /** A refund that was derived from its event lacks what only the provider shows. */
  private static void complete(RunsTransition order, Account.HandRefund known, Facts.Refund shown) {
    order.account =
        account(order)
            .withByHand(
                account(order).byHand().stream()
                    .map(each -> each.id().equals(known.id()) ? each.shownAs(shown) : each)
                    .toList());
    if (known.part() == null && shown.part() != null) {
      RefundRules.adoptForgotten(order, shown.part());
    }
  }

  /**
   * Somebody may have captured it at the provider, unaware of the reductions. What is taken beyond
   * what is owed is then refunded, and taking less fails the order.
   */
  static void taken(RunsTransition order, long amount) {
    if (account(order).charged() > 0) {
      order.account = account(order).charging(amount);
      return;
    }
    long excess = amount - order.checkout().context().amount();
    order.change(
        Run.CHECKOUT,
        work -> {
          if (amount < work.context.amount()) {
            order.rules.takenInPart(work, amount);
          }
          work.context = work.context.withAmount(amount);
        });
    for (Run reduced : order.parts()) {
      long share = Math.min(reduced.amount(), excess);
      if (reduced.phase() == Phase.CLOSED && share > 0 && order.checkout().cause() == null) {
        excess -= share;
        order.change(
            reduced.number(),
            work -> {
              work.enter(Phase.WITHHELD);
              work.context = work.context.withAmount(share);
            });
      }
    }
  }

  private static void found(RunsTransition order, Facts.Refund refund) {
    long settled = settledUnder(order, refund).mapToLong(Account.Settled::amount).sum();
    long counted = Math.max(0, refund.amount() - settled);
    counted -= RemainingMoney.of(order).settledBefore(counted);
    book(order, refund, counted);
    if (counted > 0) {
      say(order, new RefundFound(refund.id(), counted));
    }
  }

  /** What counts of a refund by hand may have paid any part that is open. */
  static void book(RunsTransition order, Facts.Refund refund, long counted) {
    Stream<Integer> open =
        order.parts().stream()
            .filter(part -> counted > 0 && RemainingMoney.refunds(part.phase()))
            .filter(part -> part.phase() != Phase.UNDONE)
            .map(Run::number);
    List<Integer> runs =
        Stream.concat(settledUnder(order, refund).map(Account.Settled::run), open).toList();
    order.account =
        account(order)
            .with(
                new Account.HandRefund(
                    refund.id(), refund.amount(), counted, counted, runs, refund.part()));
  }

  private static Stream<Account.Settled> settledUnder(RunsTransition order, Facts.Refund refund) {
    return account(order).settled().stream().filter(each -> each.reference().equals(refund.id()));
  }

  /** The refunds that it was said to have paid are owed again. */
  private static void failed(RunsTransition order, Account.HandRefund refund) {
    order.account = account(order).withoutRefund(refund.id());
    for (int number : refund.runs()) {
      if (number != PROVIDER && order.get(number).phase() == Phase.CLOSED) {
        order.account = account(order).unsettling(number);
        order.change(
            number,
            work -> {
              work.undo = work.undo.settledBy("");
              UndoRules.stuck(work, UndoRules.FAILED_LATER);
            });
      }
    }
    if (refund.counted() > 0) {
      say(order, new FoundRefundFailed(refund.id(), refund.counted()));
    }
  }

  private static void judged(RunsTransition order, Facts.Dispute dispute) {
    order.account = account(order).with(dispute);
    say(
        order,
        switch (dispute.verdict()) {
          case OPEN -> new DisputeOpened(dispute.id(), dispute.amount());
          case WON -> new DisputeWon(dispute.id(), dispute.amount());
          case LOST -> new DisputeLost(dispute.id(), dispute.amount());
        });
  }

  /** A settlement counts only for the trouble that the person saw. */
  static void settle(RunsTransition order, Event request) {
    if (!(request.body() instanceof SettleRequested settlement)
        || !order.has(PROVIDER)
        || !order.get(PROVIDER).progress().lastEventOf(order.step).equals(request.causeId())) {
      return;
    }
    String trouble = order.get(PROVIDER).trouble();
    String reference = settlement.getReference();
    order.change(PROVIDER, work -> work.causeId = request.id());
    if (Standing.DISPUTE_LOST.equals(trouble)) {
      order.account = account(order).acceptingLosses();
      say(order, new DisputeSettled(reference));
    } else if (Standing.SURPLUS.equals(trouble)) {
      long surplus = RemainingMoney.of(order).surplus();
      order.account = account(order).with(new Account.Settled(PROVIDER, reference, surplus));
      say(order, new SurplusSettled(reference, surplus));
    }
  }

  /** A surplus can also come and go with the order's own refunds. */
  static void reportSurplus(RunsTransition order) {
    Optional<String> trouble = RemainingMoney.of(order).trouble();
    if (!trouble.equals(
        Optional.ofNullable(order.has(PROVIDER) ? order.get(PROVIDER).trouble() : null))) {
      say(order, trouble.isPresent() ? new RefundFailed() : new NothingToRefund());
    }
  }

  private static void say(RunsTransition order, SpecificRecord fact) {
    order.sharing(Part.PROVIDER, 0);
    String trouble = RemainingMoney.of(order).trouble().orElse(null);
    order.change(PROVIDER, work -> work.note(fact, trouble));
  }

  private static Account account(RunsTransition order) {
    return requireNonNull(order.account);
  }
}
