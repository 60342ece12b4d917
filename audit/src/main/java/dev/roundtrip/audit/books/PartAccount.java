package dev.roundtrip.audit.books;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.AddressChangeRequested;
import dev.roundtrip.avro.AddressChanged;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.ChangeFailed;
import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.LinesCancelRequested;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** One part of an order: what was asked for, and how far payment and shipping have come with it. */
final class PartAccount {
  final Part part;
  final List<AuditedEvent> entries = new ArrayList<>();
  final Set<String> types = new HashSet<>();

  /** The event at which payment is to give money back. */
  @Nullable AuditedEvent claim;

  /** The last event of payment's series. */
  @Nullable AuditedEvent payment;

  /** The last event of shipping's series. */
  @Nullable AuditedEvent shipping;

  /** The label that was bought for it, until that is voided. */
  @Nullable AuditedEvent label;

  @Nullable AuditedEvent dispatch;

  /** Whether its label, bought or the shop's own, was given up for good. */
  boolean voided;

  PartAccount(Part part) {
    this.part = part;
  }

  void record(AuditedEvent entry) {
    Event event = entry.event();
    entries.add(entry);
    types.add(event.type());
    if (event.step().equals(Route.PAYMENT)) {
      payment = entry;
    } else if (event.step().equals(Route.SHIPPING)) {
      shipping = entry;
    }
    switch (event.type()) {
      case "RefundRequested", "LinesCancelled", "ReturnReceived" -> claim = entry;
      case "ShipmentArranged", "LateLabelFound" -> label = entry;
      case "ShipmentCancelled", "ShipmentCancelSettled", "ShippingFailed" -> {
        label = null;
        voided = true;
      }
      case "VoidRequested" -> voided |= event.addressedTo() == null;
      case "ParcelDispatched" -> dispatch = entry;
      default -> {}
    }
  }

  boolean saw(Class<? extends SpecificRecord> type) {
    return types.contains(type.getSimpleName());
  }

  long claimed() {
    return claim == null ? 0 : claim.event().context().amount();
  }

  /** What payment has yet to give back for it. */
  long owed() {
    return stands(payment, Standing.CLOSED) ? 0 : claimed();
  }

  boolean waitsOnPayment() {
    return owed() > 0 || atWork(payment);
  }

  boolean waitsOnShipping() {
    boolean undecided =
        (saw(LinesCancelRequested.class) || saw(AddressChangeRequested.class))
            && !(saw(LinesCancelled.class) || saw(AddressChanged.class) || saw(ChangeFailed.class));
    return undecided
        || atWork(shipping)
        || (shipping == null && saw(LabelRequested.class))
        || (saw(VoidRequested.class) && !voided && dispatch == null && !saw(CancelRefused.class));
  }

  static boolean stands(@Nullable AuditedEvent last, Standing standing) {
    return last != null && last.event().standing() == standing;
  }

  private static boolean atWork(@Nullable AuditedEvent last) {
    return last != null && !stands(last, Standing.DONE) && !stands(last, Standing.CLOSED);
  }

  Phrase name() {
    return Phrase.of("part", part.id());
  }
}
