package dev.roundtrip.sandbox.core;

import dev.roundtrip.sandbox.core.BankEvent.EventType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Works out a payment's events: those of a change, and those that time alone will bring. */
final class Announcements {
  private Announcements() {}

  static List<BankEvent> of(Payment before, Payment after, long now, Supplier<String> newId) {
    List<BankEvent> events = new ArrayList<>();
    for (EventType type : typesOf(before, after)) {
      String refundId = type == EventType.REFUND_CREATED ? after.newestRefund().id() : "";
      events.add(BankEvent.of(type, now, newId.get(), after, refundId));
    }
    return events;
  }

  private static List<EventType> typesOf(Payment before, Payment after) {
    List<EventType> types = new ArrayList<>();
    if (!Objects.equals(before.failures(), after.failures())) {
      types.add(EventType.ATTEMPT_FAILED);
    }
    if (after.terms() != null && before.status() != after.status()) {
      onEntering(after.status()).ifPresent(types::add);
    }
    if (after.refunds().size() > before.refunds().size()) {
      types.add(EventType.REFUND_CREATED);
    }
    if (after.dispute() != null && !after.dispute().equals(before.dispute())) {
      types.addAll(
          switch (after.dispute().status()) {
            case NEEDS_RESPONSE -> List.of(EventType.DISPUTE_CREATED, EventType.FUNDS_WITHDRAWN);
            case WON -> List.of(EventType.DISPUTE_CLOSED, EventType.FUNDS_REINSTATED);
            case LOST -> List.of(EventType.DISPUTE_CLOSED);
          });
    }
    return types;
  }

  private static Optional<EventType> onEntering(Payment.Status status) {
    return switch (status) {
      case CHALLENGED, VOUCHER -> Optional.of(EventType.ACTION_REQUIRED);
      case AUTHORISED -> Optional.of(EventType.AUTHORISED);
      case CHARGED -> Optional.of(EventType.SUCCEEDED);
      case CANCELLED, LAPSED -> Optional.of(EventType.CANCELLED);
      case AWAITING_CARD, OPEN, DECLINED, AT_TILL -> Optional.empty();
    };
  }

  /** What is to come if nobody acts. Asking again gives the same ids, so they can be withdrawn. */
  static List<BankEvent> toCome(Payment payment, long now) {
    List<BankEvent> events = new ArrayList<>();
    EventType runningOut = payment.hasVoucher() ? EventType.ATTEMPT_FAILED : EventType.CANCELLED;
    payment
        .runsOutAt()
        .ifPresent(
            time -> events.add(BankEvent.of(runningOut, time, payment.id(), payment.at(time), "")));
    for (Refund refund : payment.refunds()) {
      if (refund.status(now) != refund.last()) {
        EventType type =
            refund.last() == Refund.Status.FAILED
                ? EventType.REFUND_FAILED
                : EventType.REFUND_UPDATED;
        events.add(BankEvent.of(type, refund.settlesAt(), refund.id(), payment, refund.id()));
      }
    }
    return events;
  }
}
