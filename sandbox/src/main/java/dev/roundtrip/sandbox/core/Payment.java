package dev.roundtrip.sandbox.core;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Since;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The taking of one order's money. Amounts are in the provider's units, and times are milliseconds
 * of its clock.
 *
 * @param terms absent from a plain charge in process, which is spared its events
 * @param failures how many attempts have failed, if the payment has terms and any has
 */
public record Payment(
    String id,
    long amount,
    String currency,
    Map<String, String> metadata,
    Card card,
    Status status,
    List<Refund> refunds,
    @Since(2) @Nullable Terms terms,
    @Since(2) @Nullable Integer failures,
    @Since(2) @Nullable Authorisation authorisation,
    @Since(2) @Nullable Dispute dispute) {
  public static final String ID_PREFIX = "pi_";
  public static final String ORDER_ID = "order_id";

  /** A slip that was printed in time can still be paid for this long. */
  private static final Duration VOUCHER_GRACE = Duration.ofHours(1);

  /** {@code CHARGED}, {@code CANCELLED} and {@code LAPSED} are final. */
  public enum Status {
    AWAITING_CARD,
    OPEN,
    /** The card's holder has been asked to authenticate. */
    CHALLENGED,
    DECLINED,
    CHARGED,
    CANCELLED,
    /** The buyer has a konbini voucher. */
    @Since(2)
    VOUCHER,
    /** The buyer is paying the voucher, so nothing can stop the payment. */
    @Since(2)
    AT_TILL,
    @Since(2)
    AUTHORISED,
    /** The authorisation was not captured in time. */
    @Since(2)
    LAPSED
  }

  /** When the money is taken. */
  public enum Capture {
    AUTOMATIC,
    MANUAL,
    /** Cards are authorised, and a voucher is simply paid. */
    MANUAL_FOR_CARDS
  }

  /**
   * What the shop asked for.
   *
   * @param voucherExpiresAt absent if konbini is not offered
   */
  public record Terms(Capture capture, @Nullable Long voucherExpiresAt) {}

  /** Money held on a card. {@code captured} is 0 until some of it is taken. */
  public record Authorisation(long captureBefore, long captured) {}

  /** A payment that has its card, or with null one that waits for the buyer's. */
  public static Payment open(
      String id,
      long amount,
      String currency,
      Map<String, String> metadata,
      @Nullable Card card,
      @Nullable Terms terms) {
    return new Payment(
        id,
        amount,
        currency,
        metadata,
        card == null ? Card.GOOD : card,
        card == null ? Status.AWAITING_CARD : Status.OPEN,
        List.of(),
        terms,
        null,
        null,
        null);
  }

  public String orderId() {
    return metadata.getOrDefault(ORDER_ID, "");
  }

  public boolean ended() {
    return status == Status.CHARGED || status == Status.CANCELLED || status == Status.LAPSED;
  }

  public Capture capture() {
    return terms == null ? Capture.AUTOMATIC : terms.capture();
  }

  public boolean offersKonbini() {
    return terms != null && terms.voucherExpiresAt() != null;
  }

  public boolean hasVoucher() {
    return status == Status.VOUCHER || status == Status.AT_TILL;
  }

  public long voucherExpiresAt() {
    return requireNonNull(requireNonNull(terms).voucherExpiresAt());
  }

  public long captureBefore() {
    return requireNonNull(authorisation).captureBefore();
  }

  /** The money that was taken. */
  public long received() {
    if (status != Status.CHARGED) {
      return 0;
    }
    return authorisation == null ? amount : authorisation.captured();
  }

  public long amountOf(Refund refund) {
    return refund.amount() == null ? amount : refund.amount();
  }

  public Refund newestRefund() {
    return refunds.get(refunds.size() - 1);
  }

  /** The refunds that have been made or are on their way, oldest first. */
  public List<Refund> standingRefunds(long now) {
    return refunds.stream().filter(refund -> refund.status(now) != Refund.Status.FAILED).toList();
  }

  public long unrefunded(long now) {
    return received() - standingRefunds(now).stream().mapToLong(this::amountOf).sum();
  }

  /** When time alone will change the status. */
  OptionalLong runsOutAt() {
    if (status == Status.AUTHORISED) {
      return OptionalLong.of(captureBefore());
    }
    return hasVoucher()
        ? OptionalLong.of(voucherExpiresAt() + VOUCHER_GRACE.toMillis())
        : OptionalLong.empty();
  }

  /** What time has made of it. This is worked out on reading, so no timer outlives a restart. */
  Payment at(long now) {
    if (now < runsOutAt().orElse(Long.MAX_VALUE)) {
      return this;
    }
    return hasVoucher() ? with(Card.EXPIRED_VOUCHER, Status.DECLINED) : with(card, Status.LAPSED);
  }

  Payment with(Card card, Status status) {
    return changed(card, status, refunds, terms, failures, authorisation, dispute);
  }

  Payment with(Refund refund) {
    List<Refund> all = Stream.concat(refunds.stream(), Stream.of(refund)).toList();
    return changed(card, status, all, terms, failures, authorisation, dispute);
  }

  Payment with(Terms terms) {
    return changed(card, status, refunds, terms, failures, authorisation, dispute);
  }

  Payment with(Authorisation authorisation) {
    return changed(card, status, refunds, terms, failures, authorisation, dispute);
  }

  Payment with(Dispute dispute) {
    return changed(card, status, refunds, terms, failures, authorisation, dispute);
  }

  Payment withFailures(int failures) {
    return changed(card, status, refunds, terms, failures, authorisation, dispute);
  }

  private Payment changed(
      Card card,
      Status status,
      List<Refund> refunds,
      @Nullable Terms terms,
      @Nullable Integer failures,
      @Nullable Authorisation authorisation,
      @Nullable Dispute dispute) {
    return new Payment(
        id,
        amount,
        currency,
        metadata,
        card,
        status,
        refunds,
        terms,
        failures,
        authorisation,
        dispute);
  }
}
