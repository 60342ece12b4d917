package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Standing;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is left of an order's money, by its account and its runs. */
record RemainingMoney(Account account, List<Run> runs) {
  /** In these a refund has been made, or may be at any moment. */
  private static final Set<Phase> PAYING =
      EnumSet.of(Phase.UNDOING, Phase.UNDONE, Phase.RECHECKING);

  /** In these a refund is owed, and has not been made. */
  private static final Set<Phase> OWING =
      EnumSet.of(Phase.WITHHELD, Phase.STUCK, Phase.RETRYING, Phase.SETTLING);

  static RemainingMoney of(RunsTransition order) {
    return new RemainingMoney(requireNonNull(order.account), order.all());
  }

  /** Whether the run has a refund to make, or has made it. */
  static boolean refunds(Phase phase) {
    return PAYING.contains(phase) || OWING.contains(phase);
  }

  /**
   * The most that a run can give back. A part must leave room for the refunds that are being made,
   * and the checkout also for those that are owed.
   */
  long leftFor(int number) {
    long others =
        runs.stream()
            .filter(run -> run.number() != number)
            .filter(run -> number == Run.CHECKOUT ? refunds(run.phase()) : mayHavePaid(run))
            .mapToLong(Run::amount)
            .sum();
    return Math.max(0, account.held() - others);
  }

  /** How much of a refund by hand can only be money that a settlement has counted already. */
  long settledBefore(long amount) {
    long refunded =
        runs.stream()
            .filter(run -> run.phase() == Phase.UNDONE || run.phase() == Phase.RECHECKING)
            .mapToLong(Run::amount)
            .sum();
    long settled = account.settled().stream().mapToLong(Account.Settled::amount).sum();
    return Math.min(settled, Math.max(0, amount - Math.max(0, account.held() - refunded)));
  }

  /** An overdue refund that has an id may yet go through. */
  private static boolean mayHavePaid(Run run) {
    return PAYING.contains(run.phase())
        || (OWING.contains(run.phase())
            && (run.phase() == Phase.RETRYING || UndoRules.OVERDUE.equals(run.trouble()))
            && run.progress().context().references().containsKey(Context.REFUND_ID));
  }

  /** What the shop still holds although the order's last refund has ended. */
  long surplus() {
    Run checkout = runs.get(0);
    long unrefunded =
        switch (checkout.phase()) {
          case UNDONE, RECHECKING -> leftFor(Run.CHECKOUT) - checkout.amount();
          case CLOSED -> leftFor(Run.CHECKOUT);
          default -> 0;
        };
    return account.undoneWhole() ? 0 : Math.max(0, unrefunded);
  }

  /** Why the payment as a whole needs a person, if it does. */
  Optional<String> trouble() {
    return account.dispute().or(() -> Optional.of(Standing.SURPLUS).filter(any -> surplus() > 0));
  }

  /** Why only a person can say whether a part is to be paid, if so. */
  Optional<String> objectionTo(Run part) {
    if (account.questions(part.number())) {
      return Optional.of(Standing.REFUNDED_BY_HAND);
    }
    return Optional.of(Standing.EXCEEDS_BALANCE)
        .filter(any -> part.amount() > leftFor(part.number()));
  }

  /** Whether the run may not ask for its refund as it stands. */
  boolean bars(Run run) {
    return !account.undoneWhole()
        && (account.dispute().isPresent()
            || (run.number() == Run.CHECKOUT
                ? run.amount() != leftFor(Run.CHECKOUT)
                : objectionTo(run).isPresent()));
  }
}
