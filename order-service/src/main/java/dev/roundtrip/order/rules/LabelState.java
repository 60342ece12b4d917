package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.ParcelCheckFailed;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.ParcelStillHere;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Standing;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the label of a parcel or a return stands.
 *
 * @param own whether the shop made it, so that shipping never hears of it
 * @param refused whether a void came too late
 * @param scan the carrier's last word
 * @param code why it could not be bought, or that it was found void
 * @param checks what shipping has answered when asked whether the parcel is still here
 */
public record LabelState(
    ParcelStatus status,
    boolean own,
    Map<String, String> references,
    boolean voidAsked,
    boolean refused,
    @Nullable String scan,
    @Nullable String code,
    Checks checks) {
  static final LabelState REQUESTED = of(ParcelStatus.LABELLING, false, Map.of());
  private static final String DELIVERED = "delivered";
  private static final Set<String> REFERENCES =
      Set.of(Context.SHIPMENT_ID, Context.CARRIER, Context.TRACKING_CODE, Context.TRACKING_URL);

  /** The last request that had each answer, by its sequence. */
  public record Checks(long stillHere, long failed) {}

  private static LabelState of(ParcelStatus status, boolean own, Map<String, String> references) {
    return new LabelState(status, own, references, false, false, null, null, new Checks(0, 0));
  }

  static LabelState ownLabel(@Nullable String carrier, @Nullable String trackingCode) {
    return of(
        ParcelStatus.READY,
        true,
        carrier == null || trackingCode == null
            ? Map.of()
            : Map.of(Context.CARRIER, carrier, Context.TRACKING_CODE, trackingCode));
  }

  /** Whether it is being bought or is ready, and so has not been dispatched or given up. */
  boolean live() {
    return status == ParcelStatus.LABELLING || status == ParcelStatus.READY;
  }

  boolean left() {
    return status == ParcelStatus.DISPATCHED || status == ParcelStatus.DELIVERED;
  }

  boolean voiding() {
    return live() && voidAsked && !refused;
  }

  /** Whether the carrier has it. While a void is open, only the answer to that counts. */
  boolean gone() {
    return left() || (live() && (refused || (scan != null && !voidAsked)));
  }

  /** Whether it is in the warehouse, as far as anybody knows. */
  boolean here() {
    return live() && !gone();
  }

  LabelState arranged(Context context) {
    Map<String, String> known = new TreeMap<>(context.references());
    known.keySet().retainAll(REFERENCES);
    return new LabelState(ParcelStatus.READY, own, known, voidAsked, refused, scan, code, checks);
  }

  LabelState askedToVoid() {
    return new LabelState(
        own ? ParcelStatus.VOIDED : status, own, references, true, refused, scan, code, checks);
  }

  LabelState voided() {
    return live() ? with(ParcelStatus.VOIDED, scan, code, checks) : this;
  }

  LabelState refusedVoid() {
    return new LabelState(status, own, references, voidAsked, true, scan, code, checks);
  }

  LabelState dispatched() {
    return with(
        DELIVERED.equals(scan) ? ParcelStatus.DELIVERED : ParcelStatus.DISPATCHED,
        scan,
        code,
        checks);
  }

  /** Takes in an event of its own series. {@code unwinding} if the whole order is being undone. */
  LabelState after(Early news, boolean unwinding) {
    TimelineEntry entry = news.entry();
    Fact fact = news.factOrNone();
    if (entry.is(ShipmentArranged.class) && status == ParcelStatus.LABELLING) {
      return arranged(news.context());
    }
    if (entry.is(ShippingFailed.class) && live() && !voidAsked && !unwinding) {
      Failure why = news.cause();
      return with(
          ParcelStatus.FAILED,
          scan,
          why == null ? entry.trouble() : requireNonNullElse(why.code(), why.reason()),
          checks);
    }
    if (entry.endsLabel()) {
      boolean found =
          live()
              && !voidAsked
              && news.cause() != null
              && Standing.VOIDED_AT_PROVIDER.equals(news.cause().code());
      return found
          ? with(ParcelStatus.VOIDED, scan, Standing.VOIDED_AT_PROVIDER, checks)
          : voided();
    }
    if (entry.is(CancelRefused.class)) {
      return refusedVoid();
    }
    if (entry.is(ParcelScanned.class)) {
      LabelState scanned = with(status, fact.word(), code, checks);
      return status == ParcelStatus.DISPATCHED ? scanned.dispatched() : scanned;
    }
    if (entry.is(ParcelStillHere.class)) {
      return with(status, scan, code, new Checks(fact.number(), checks.failed()));
    }
    return entry.is(ParcelCheckFailed.class)
        ? with(status, scan, code, new Checks(checks.stillHere(), fact.number()))
        : this;
  }

  private LabelState with(
      ParcelStatus next, @Nullable String word, @Nullable String why, Checks answered) {
    return new LabelState(next, own, references, voidAsked, refused, word, why, answered);
  }
}
