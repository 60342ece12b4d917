package dev.roundtrip.runtime.step.rules;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of an order's money, apart from the refunds that its runs make.
 *
 * @param charged zero until it is taken
 * @param undoneWhole the whole payment was refunded before there was an account, so that only its
 *     disputes are news
 * @param accepted the lost disputes that a person has settled
 */
public record Account(
    long charged,
    boolean undoneWhole,
    List<HandRefund> byHand,
    List<Facts.Dispute> disputes,
    List<String> accepted,
    List<Settled> settled) {
  static final Account EMPTY = new Account(0, false, List.of(), List.of(), List.of(), List.of());

  /**
   * A refund that somebody made at the provider.
   *
   * @param counted its amount, less what earlier settlements under its id have counted
   * @param unclaimed how much of that no later settlement has said to be its own money
   * @param runs those that it may have paid, while they are open, and those that it did pay
   * @param part as in {@link Facts.Refund}
   */
  public record HandRefund(
      String id,
      long amount,
      long counted,
      long unclaimed,
      List<Integer> runs,
      @Nullable String part) {
    HandRefund without(int run) {
      return new HandRefund(
          id,
          amount,
          counted,
          unclaimed,
          runs.stream().filter(other -> other != run).toList(),
          part);
    }

    HandRefund claimedBy(int run, long share) {
      return new HandRefund(
          id, amount, counted, unclaimed - share, plus(without(run).runs, run), part);
    }

    Facts.Refund fact() {
      return new Facts.Refund(id, amount, part);
    }

    HandRefund shownAs(Facts.Refund fact) {
      return new HandRefund(id, fact.amount(), counted, unclaimed, runs, fact.part());
    }
  }

  /**
   * Money that a person says they have paid back for a run, and that no refund by hand accounts
   * for.
   */
  public record Settled(int run, String reference, long amount) {}

  /** What the provider must still show for a run's amount to be right. */
  @Nullable Facts known(Progress checkout) {
    return undoneWhole
        ? null
        : Facts.ofPayment(
            charged == 0 ? checkout.context().amount() : charged,
            byHand.stream().map(HandRefund::fact).collect(toUnmodifiableSet()),
            Set.copyOf(disputes));
  }

  /** What is charged, and has neither been paid back by people nor been taken by a dispute. */
  long held() {
    return charged
        - byHand.stream().mapToLong(HandRefund::counted).sum()
        - settled.stream().mapToLong(Settled::amount).sum()
        - disputes.stream()
            .filter(dispute -> dispute.verdict() != Facts.Verdict.WON)
            .mapToLong(Facts.Dispute::amount)
            .sum();
  }

  /** The trouble of a dispute that has not ended, if there is one. */
  Optional<String> dispute() {
    if (disputes.stream().anyMatch(dispute -> dispute.verdict() == Facts.Verdict.OPEN)) {
      return Optional.of(Standing.DISPUTED);
    }
    return accepted.containsAll(lost()) ? Optional.empty() : Optional.of(Standing.DISPUTE_LOST);
  }

  private List<String> lost() {
    return disputes.stream()
        .filter(dispute -> dispute.verdict() == Facts.Verdict.LOST)
        .map(Facts.Dispute::id)
        .toList();
  }

  /** Whether a refund by hand may have been this run's money. */
  boolean questions(int run) {
    return byHand.stream().anyMatch(refund -> refund.runs.contains(run));
  }

  Account charging(long amount) {
    return new Account(amount, undoneWhole, byHand, disputes, accepted, settled);
  }

  Account asUndoneWhole() {
    return new Account(charged, true, byHand, disputes, accepted, settled);
  }

  Account withByHand(List<HandRefund> others) {
    return new Account(charged, undoneWhole, List.copyOf(others), disputes, accepted, settled);
  }

  /** No refund by hand was this run's money. */
  Account clearing(int run) {
    return withByHand(byHand.stream().map(refund -> refund.without(run)).toList());
  }

  /** The refunds by hand with these ids may have been this run's money. */
  Account questioning(int run, Predicate<String> ids) {
    return withByHand(
        byHand.stream()
            .map(refund -> ids.test(refund.id) ? refund.claimedBy(run, 0) : refund)
            .toList());
  }

  /** A settlement says that the refunds by hand in question, or under its reference, paid a run. */
  Account claiming(int run, String reference, long amount) {
    long unpaid = amount;
    List<HandRefund> claimed = new ArrayList<>();
    for (HandRefund refund : byHand) {
      boolean same = refund.runs.contains(run) || refund.id.equals(reference);
      long share = same ? Math.min(unpaid, refund.unclaimed) : 0;
      claimed.add(share > 0 ? refund.claimedBy(run, share) : refund.without(run));
      unpaid -= share;
    }
    return withByHand(claimed);
  }

  long unclaimed() {
    return byHand.stream().mapToLong(HandRefund::unclaimed).sum();
  }

  Account withoutRefund(String id) {
    return withByHand(byHand.stream().filter(refund -> !refund.id.equals(id)).toList());
  }

  Account with(Facts.Dispute latest) {
    List<Facts.Dispute> others =
        disputes.stream().filter(old -> !old.id().equals(latest.id())).toList();
    return new Account(charged, undoneWhole, byHand, plus(others, latest), accepted, settled);
  }

  Account with(HandRefund found) {
    return withByHand(plus(byHand, found));
  }

  Account with(Settled one) {
    return new Account(charged, undoneWhole, byHand, disputes, accepted, plus(settled, one));
  }

  Account acceptingLosses() {
    return new Account(charged, undoneWhole, byHand, disputes, lost(), settled);
  }

  Account unsettling(int run) {
    return new Account(
        charged,
        undoneWhole,
        byHand,
        disputes,
        accepted,
        settled.stream().filter(one -> one.run != run).toList());
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
