package dev.roundtrip.sandbox.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One try at taking an order's money.
 *
 * @param amount in the provider's units
 */
public record Payment(
    String id,
    long amount,
    String currency,
    Map<String, String> metadata,
    Card card,
    Status status,
    List<Refund> refunds) {
  public static final String ID_PREFIX = "pi_";
  public static final String ORDER_ID = "order_id";

  /** {@code CHARGED} and {@code CANCELLED} are final. */
  public enum Status {
    AWAITING_CARD,
    OPEN,
    /** The card's holder has been asked to authenticate. */
    CHALLENGED,
    DECLINED,
    CHARGED,
    CANCELLED
  }

  public static Payment open(
      String id, long amount, String currency, Map<String, String> metadata, Card card) {
    return new Payment(id, amount, currency, metadata, card, Status.OPEN, List.of());
  }

  public String orderId() {
    return metadata.getOrDefault(ORDER_ID, "");
  }

  public boolean ended() {
    return status == Status.CHARGED || status == Status.CANCELLED;
  }

  /** The refund that has been made or is on its way. */
  public Optional<Refund> standingRefund(long now) {
    return refunds.stream().filter(refund -> refund.status(now) != Refund.Status.FAILED).findAny();
  }

  Payment with(Card newCard, Status newStatus) {
    return new Payment(id, amount, currency, metadata, newCard, newStatus, refunds);
  }

  Payment with(Refund refund) {
    List<Refund> all = Stream.concat(refunds.stream(), Stream.of(refund)).toList();
    return new Payment(id, amount, currency, metadata, card, status, all);
  }
}
