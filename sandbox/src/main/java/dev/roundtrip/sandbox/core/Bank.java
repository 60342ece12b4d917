package dev.roundtrip.sandbox.core;

import static dev.roundtrip.sandbox.core.Refund.Status.FAILED;
import static dev.roundtrip.sandbox.core.Refund.Status.PENDING;
import static dev.roundtrip.sandbox.core.Refund.Status.SUCCEEDED;

import dev.roundtrip.sandbox.core.Payment.Status;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The payment provider. Each change takes a payment as the caller knows it, acts on what the books
 * say of it now, and returns the result. So an open payment need not be in the books at all.
 */
public final class Bank {
  private static final Duration REFUND_SETTLES_IN = Duration.ofSeconds(3);
  private static final String REFUND_PREFIX = "re_";
  private static final String FAILURE_PREFIX = "evt_";

  /** The notice that a refund failed at {@code time}. */
  public record RefundFailure(String id, long time, String paymentId, String refundId) {}

  record RefundOf(String refundId, String paymentId) {}

  private final Books books;
  private final InstantSource clock;

  public Bank(Books books, InstantSource clock) {
    this.books = books;
    this.clock = clock;
  }

  public String newId() {
    return books.newId(Payment.ID_PREFIX);
  }

  public long now() {
    return clock.millis();
  }

  public Payment record(Payment payment) {
    return books.put(payment.id(), payment);
  }

  public Optional<Payment> find(String id) {
    return id.startsWith(Payment.ID_PREFIX) ? books.get(id, Payment.class) : Optional.empty();
  }

  public Stream<Payment> payments() {
    return books.after(Payment.ID_PREFIX, "", Payment.class);
  }

  public Stream<Payment> paymentsBefore(String id) {
    return books.before(Payment.ID_PREFIX, id, Payment.class);
  }

  /** The payment that a refund belongs to. */
  public Optional<Payment> findRefunded(String refundId) {
    return refundId.startsWith(REFUND_PREFIX)
        ? books.get(refundId, RefundOf.class).flatMap(refund -> find(refund.paymentId()))
        : Optional.empty();
  }

  public Stream<String> refundIdsBefore(String id) {
    return books.before(REFUND_PREFIX, id, RefundOf.class).map(RefundOf::refundId);
  }

  /** Charges an open payment, unless the card is one that is declined. */
  public Payment charge(Payment known, Card card) {
    Status result = card.declineCode() == null ? Status.CHARGED : Status.DECLINED;
    return change(known, now -> now.status() == Status.OPEN ? now.with(card, result) : now);
  }

  public Payment challenge(Payment known) {
    return change(
        known, now -> now.status() == Status.OPEN ? now.with(now.card(), Status.CHALLENGED) : now);
  }

  /** Gives a payment that has not ended another card, with which it can charge after all. */
  public Payment reopen(Payment known, Card card) {
    return change(known, now -> now.ended() ? now : now.with(card, Status.OPEN));
  }

  public Payment cancel(Payment known) {
    return change(known, now -> now.ended() ? now : now.with(now.card(), Status.CANCELLED));
  }

  /** Refunds the whole of a charge, unless it is disputed or a refund of it stands. */
  public Payment refund(Payment known, String refundId, Map<String, String> metadata) {
    return change(
        known,
        payment ->
            payment.status() == Status.CHARGED
                    && payment.card() != Card.DISPUTED
                    && payment.standingRefund(now()).isEmpty()
                ? payment.with(newRefund(payment, refundId, metadata))
                : payment);
  }

  public String newRefundId() {
    return books.newId(REFUND_PREFIX);
  }

  private Refund newRefund(Payment payment, String id, Map<String, String> metadata) {
    books.put(id, new RefundOf(id, payment.id()));
    long settlesAt = now() + REFUND_SETTLES_IN.toMillis();
    if (payment.card() != Card.FAILING_REFUND) {
      Refund.Status first = payment.card() == Card.PENDING_REFUND ? PENDING : SUCCEEDED;
      return new Refund(id, metadata, first, SUCCEEDED, settlesAt);
    }
    String notice = books.newId(FAILURE_PREFIX + HexFormat.of().toHexDigits(settlesAt));
    books.put(notice, new RefundFailure(notice, settlesAt, payment.id(), id));
    return new Refund(id, metadata, SUCCEEDED, FAILED, settlesAt);
  }

  /** The refunds that have failed since the notice with this id, or all; oldest first. */
  public Stream<RefundFailure> refundFailuresAfter(String id) {
    long now = now();
    return books
        .after(FAILURE_PREFIX, id, RefundFailure.class)
        .takeWhile(failure -> failure.time() <= now);
  }

  /** The refunds that failed before the notice with this id, or all; newest first. */
  public Stream<RefundFailure> refundFailuresBefore(String id) {
    long now = now();
    return books
        .before(FAILURE_PREFIX, id, RefundFailure.class)
        .dropWhile(failure -> failure.time() > now);
  }

  private Payment change(Payment known, UnaryOperator<Payment> change) {
    return books.update(known.id(), Payment.class, known, change);
  }
}
