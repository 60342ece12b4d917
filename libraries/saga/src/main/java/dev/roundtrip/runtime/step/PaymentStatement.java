package dev.roundtrip.runtime.step;

import static java.util.stream.Collectors.toSet;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a provider shows of a payment that was taken, and what that means for a piece of work.
 * Amounts are in the provider's units.
 *
 * <p>Our refunds carry their part and attempt, and the statement is read before one is made. So an
 * attempt makes one refund, even after its idempotency key has expired.
 *
 * @param refunds newest first
 * @param disputes needed only where the money is divided, and for {@link #facts}
 */
public record PaymentStatement(
    String paymentId, long received, List<Refund> refunds, List<Facts.Dispute> disputes) {
  /** It tells a part apart, because after a restore its number may go to another. */
  public static final String PART_ID = "part_id";

  public static final String ATTEMPT = "attempt";
  private static final String PART_NUMBER = "part";

  /** The answer to an amount that the provider could take only if it were rounded. */
  public static final Outcome INEXACT = refused("invalid_amount");

  /** A part must never free the authorisation that the rest of its order needs. */
  public static final Outcome NOT_CAPTURED = refused("not_captured");

  /**
   * Money that was sent back.
   *
   * @param tags its metadata
   * @param failure why it has failed, if it has
   */
  public record Refund(
      String id, long amount, Map<String, String> tags, boolean arrived, @Nullable String failure) {
    /** Whether no run of the step accounts for it: it was made by hand, or has been forgotten. */
    private boolean foreignTo(Work work) {
      return !tags.containsKey(ATTEMPT)
          || (work.undos() != null && !work.undos().contains(tags.getOrDefault(PART_ID, "")))
          || (work.known() != null
              && work.known().refunds().stream().anyMatch(known -> known.id().equals(id)));
    }

    private boolean isFor(Work work) {
      return !foreignTo(work) && Objects.equals(tags.get(PART_ID), tagsOf(work).get(PART_ID));
    }

    private boolean isAttemptOf(Work work) {
      return isFor(work) && Integer.toString(work.attempt()).equals(tags.get(ATTEMPT));
    }
  }

  /** The metadata of the refund that this work makes. */
  public static Map<String, String> tagsOf(Work work) {
    Map<String, String> tags = new HashMap<>(Map.of(ATTEMPT, Integer.toString(work.attempt())));
    work.part()
        .ifPresent(
            part -> {
              tags.put(PART_NUMBER, Integer.toString(part.number()));
              tags.put(PART_ID, part.id());
            });
    return tags;
  }

  /** Whether the work's refund is for its own amount, and not for whatever others leave. */
  public static boolean divided(Work work) {
    return work.known() != null || work.part().isPresent();
  }

  public Facts facts(Work work) {
    String currency = work.context().currency();
    Set<Facts.Refund> byHand =
        unfailed()
            .filter(it -> it.foreignTo(work))
            .map(
                it ->
                    new Facts.Refund(
                        it.id(),
                        CardAmounts.toMinorUnits(it.amount(), currency),
                        it.tags().containsKey(ATTEMPT) ? it.tags().get(PART_ID) : null))
            .collect(toSet());
    return Facts.ofPayment(
        CardAmounts.toMinorUnits(received, currency),
        byHand,
        disputes.stream()
            .map(
                it ->
                    new Facts.Dispute(
                        it.id(), CardAmounts.toMinorUnits(it.amount(), currency), it.verdict()))
            .collect(toSet()));
  }

  /** {@code Done} while the work's money is neither back nor on its way. */
  public Outcome standing(Work work) {
    return news(work)
        .orElseGet(() -> new Outcome.Done(noting(work, Map.of(Context.PAYMENT_ID, paymentId))));
  }

  /** The answer to give instead of making a refund. If there is none, one is to be made. */
  public Optional<Outcome> insteadOfRefunding(Work work) {
    return news(work)
        .or(
            () ->
                refunds.stream()
                    .filter(refund -> refund.isAttemptOf(work))
                    .findAny()
                    .map(
                        refund -> refund.failure() == null ? "refund_incomplete" : refund.failure())
                    .map(PaymentStatement::refused));
  }

  /** The answer to the call that has just made this refund. */
  public Outcome made(Work work, Refund refund) {
    return refund.failure() == null ? progress(work, List.of(refund)) : refused(refund.failure());
  }

  /** Only money that was held can have been captured in part. */
  private Map<String, String> noting(Work work, Map<String, String> references) {
    Context context = work.context();
    return context.capturesAtDispatch() && work.part().isEmpty()
        ? work.captured(CardAmounts.toMinorUnits(received, context.currency()), references)
        : references;
  }

  private Optional<Outcome> news(Work work) {
    if (!divided(work)) {
      List<Refund> all = unfailed().toList();
      return all.isEmpty() || sum(all) < received
          ? Optional.empty()
          : Optional.of(progress(work, all));
    }
    Context context = work.context();
    List<Refund> own = unfailed().filter(refund -> refund.isFor(work)).toList();
    if (!own.isEmpty()) {
      boolean right = CardAmounts.toMinorUnits(sum(own), context.currency()) == context.amount();
      return Optional.of(right ? progress(work, own) : refused("amount_differs"));
    }
    Facts facts = facts(work);
    return facts.equals(work.known()) ? Optional.empty() : Optional.of(new Outcome.Found(facts));
  }

  private Stream<Refund> unfailed() {
    return refunds.stream().filter(refund -> refund.failure() == null);
  }

  private static long sum(List<Refund> some) {
    return some.stream().mapToLong(Refund::amount).sum();
  }

  private Outcome progress(Work work, List<Refund> unfailed) {
    Map<String, String> newest = noting(work, Map.of(Context.REFUND_ID, unfailed.get(0).id()));
    return unfailed.stream().allMatch(Refund::arrived)
        ? new Outcome.Undone(newest)
        : new Outcome.Pending(newest);
  }

  private static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }
}
