package dev.roundtrip.audit.books;

import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.RefundDelayed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The money that one order took and gave back. */
final class PaymentLedger {
  /** One movement of money, with the provider's id for it or a person's reference. */
  record Sum(AuditedEvent entry, String reference, long amount) {}

  final List<Sum> charges = new ArrayList<>();
  final List<Sum> refunds = new ArrayList<>();

  /** Repaid by a person, outside the provider. */
  final List<Sum> settlements = new ArrayList<>();

  /** When the payment was created at the provider. */
  @Nullable AuditedEvent started;

  void record(AuditedEvent entry) {
    Object body = entry.event().body();
    if (body instanceof ChargeStarted) {
      started = entry;
    } else if (body instanceof Charged charged) {
      charges.add(new Sum(entry, charged.getPaymentId(), charged.getAmount()));
    } else if (body instanceof LateChargeFound late) {
      charges.add(new Sum(entry, late.getPaymentId(), late.getAmount()));
    } else if (body instanceof Refunded refund) {
      refunds.add(new Sum(entry, refund.getRefundId(), refund.getAmount()));
    } else if (body instanceof RefundSettled settled) {
      settlements.add(new Sum(entry, settled.getReference(), settled.getAmount()));
    } else if ((body instanceof RefundFailed || body instanceof RefundDelayed)
        && !refunds.isEmpty()) {
      // The provider took the refund back, so the money is owed again, or another refund is
      // pending.
      refunds.remove(refunds.size() - 1);
    }
  }

  long charged() {
    return total(charges);
  }

  long repaid() {
    return total(refunds) + total(settlements);
  }

  long kept() {
    return charged() - repaid();
  }

  static long total(List<Sum> sums) {
    long total = 0;
    for (Sum sum : sums) {
      total += sum.amount();
    }
    return total;
  }

  static Sum last(List<Sum> sums) {
    return sums.get(sums.size() - 1);
  }
}
