package dev.roundtrip.sandbox.core;

import dev.roundtrip.sandbox.core.Payment.Status;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The payment provider. Each change takes a payment as the caller knows it, applies {@link
 * PaymentRules} to what the books say of it now, and returns the result or throws a {@link
 * ProviderRefusal}. So an open payment need not be in the books at all.
 *
 * <p>A change and its events are one write, made under this object's lock. Whoever has read the
 * events up to some time has therefore missed none.
 */
public final class Bank {
  /** The code with which a fault refuses a capture. */
  public static final String CAPTURE_REFUSED = "charge_expired_for_capture";

  private static final String REFUND_PREFIX = "re_";

  record RefundOf(String refundId, String paymentId) {}

  @FunctionalInterface
  private interface Rule {
    Payment apply(Payment payment, long now);
  }

  private final Books books;
  private final InstantSource clock;
  private final ClientSecrets secrets;

  public Bank(Books books, InstantSource clock) {
    this.books = books;
    this.clock = clock;
    this.secrets = new ClientSecrets(books);
  }

  public String newId() {
    return books.newId(Payment.ID_PREFIX);
  }

  public long now() {
    return clock.millis();
  }

  /** A time that a caller gave, who does not know that this clock may have been moved. */
  public long onOwnClock(long realMillis) {
    return realMillis + Math.max(0, now() - System.currentTimeMillis());
  }

  public ClientSecrets secrets() {
    return secrets;
  }

  public Payment record(Payment payment) {
    return books.put(payment.id(), payment);
  }

  public Optional<Payment> find(String id) {
    return id.startsWith(Payment.ID_PREFIX)
        ? books.get(id, Payment.class).map(this::current)
        : Optional.empty();
  }

  public Stream<Payment> payments() {
    return books.after(Payment.ID_PREFIX, "", Payment.class).map(this::current);
  }

  public Stream<Payment> paymentsBefore(String id) {
    return books.before(Payment.ID_PREFIX, id, Payment.class).map(this::current);
  }

  private Payment current(Payment stored) {
    return stored.at(now());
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

  /** The payments whose disputes came before the one with this id, or all; newest first. */
  public Stream<Payment> disputedBefore(String id) {
    return books.before(Dispute.ID_PREFIX, id, String.class).flatMap(each -> find(each).stream());
  }

  /** Tries the card of an absent buyer on an open payment, and leaves any other as it is. */
  public Payment charge(Payment known, Card card) {
    Rule rule =
        (payment, now) ->
            payment.status() == Status.OPEN
                ? PaymentRules.confirm(payment, card, false, now)
                : payment;
    return known.terms() == null
        ? books.update(known.id(), Payment.class, known, payment -> rule.apply(payment, now()))
        : change(known, rule);
  }

  /** Tries this card, or with null the one that the payment was made with. */
  public Payment confirm(Payment known, @Nullable Card card, boolean buyerPresent) {
    return change(
        known,
        (payment, now) -> {
          if (card == null && payment.status() != Status.OPEN) {
            throw new ProviderRefusal(
                ProviderRefusal.WRONG_STATE, "This payment has no card to try.");
          }
          return PaymentRules.confirm(
              payment, card == null ? payment.card() : card, buyerPresent, now);
        });
  }

  /** Hands out a voucher even if konbini was not offered, so that a test need not wait an hour. */
  public Payment forceVoucher(Payment known, Card konbini) {
    return change(
        known,
        (payment, now) ->
            PaymentRules.confirm(PaymentRules.offerKonbini(payment, now), konbini, true, now));
  }

  /** The challenge is passed, or the voucher is paid. */
  public Payment complete(Payment known) {
    return change(known, PaymentRules::complete);
  }

  /** The challenge is failed, or the voucher runs out. */
  public Payment fail(Payment known) {
    return change(known, (payment, now) -> PaymentRules.fail(payment));
  }

  public Payment goToTill(Payment known) {
    return change(known, (payment, now) -> PaymentRules.goToTill(payment));
  }

  public Payment capture(Payment known, @Nullable Long amount) {
    return change(known, (payment, now) -> PaymentRules.capture(payment, amount));
  }

  public Payment cancel(Payment known) {
    return change(known, (payment, now) -> PaymentRules.cancel(payment));
  }

  public Payment refund(Payment known, @Nullable Long amount, Map<String, String> metadata) {
    return change(
        known,
        (payment, now) ->
            PaymentRules.refund(payment, books.newId(REFUND_PREFIX), amount, metadata, now));
  }

  public Payment dispute(Payment known, @Nullable Long amount) {
    return change(
        known,
        (payment, now) -> PaymentRules.dispute(payment, books.newId(Dispute.ID_PREFIX), amount));
  }

  public Payment decideDispute(Payment known, Dispute.Status verdict) {
    return change(known, (payment, now) -> PaymentRules.decideDispute(payment, verdict));
  }

  /** The events since the one with this id, or all; oldest first. */
  public Stream<BankEvent> eventsAfter(String id) {
    long now = settledNow();
    return books
        .after(BankEvent.ID_PREFIX, id, BankEvent.class)
        .takeWhile(event -> event.time() <= now);
  }

  /** The events whose ids sort before this one; newest first. */
  public Stream<BankEvent> eventsBefore(String id) {
    String future = BankEvent.firstIdAt(settledNow() + 1);
    String start =
        id.startsWith(BankEvent.ID_PREFIX) ? Collections.min(List.of(id, future)) : future;
    return books.before(BankEvent.ID_PREFIX, start, BankEvent.class);
  }

  /** The payment as it was at the event. */
  public Payment paymentAt(BankEvent event) {
    return event.payment() == null ? find(event.paymentId()).orElseThrow() : event.payment();
  }

  /** No change of an earlier time is still being written. */
  private synchronized long settledNow() {
    return now();
  }

  private synchronized Payment change(Payment known, Rule rule) {
    long now = now();
    return books.update(
        known.id(),
        Payment.class,
        known,
        stored -> rule.apply(stored.at(now), now),
        (stored, after) -> entriesBeside(stored.at(now), after, now));
  }

  private Map<String, @Nullable Object> entriesBeside(Payment before, Payment after, long now) {
    Map<String, @Nullable Object> entries = new HashMap<>();
    Announcements.toCome(before, now).forEach(event -> entries.put(event.id(), null));
    Announcements.toCome(after, now).forEach(event -> entries.put(event.id(), event));
    Announcements.of(before, after, now, this::newId)
        .forEach(event -> entries.put(event.id(), event));
    after.refunds().stream()
        .skip(before.refunds().size())
        .forEach(refund -> entries.put(refund.id(), new RefundOf(refund.id(), after.id())));
    if (after.dispute() != null) {
      entries.put(after.dispute().id(), after.id());
    }
    return entries;
  }
}
