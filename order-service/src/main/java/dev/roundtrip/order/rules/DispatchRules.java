package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets goods leave. Nothing leaves unpaid: a decision after which {@link OrderStory#captureOpen}
 * has dispatched nothing, and has to be asked for again.
 */
public final class DispatchRules {
  private static final String REST = "rest";

  private DispatchRules() {}

  /** All that is left. The request has both a carrier and a tracking code, or neither. */
  public static OrderDecision dispatch(OrderStory story, Dispatch asked, String by, Instant now) {
    if (story.captureOpen()) {
      return OrderDecision.nothing(story);
    }
    PartTransition next = new PartTransition(story, by, now);
    Parts parts = next.parts();
    LabelState own = LabelState.ownLabel(asked.carrier(), asked.trackingCode());
    boolean labelGiven = !own.references().isEmpty();
    if (story.status() == Status.DISPATCHED) {
      return next.unless(
          Refusal.when(
              labelGiven && !parts.anyParcel(label -> label.references().equals(own.references())),
              "The order has been dispatched already, and not under this tracking code."),
          () -> {});
    }
    if (story.status() != Status.COMPLETED) {
      return notCompleted(story);
    }
    Goods unpacked = next.toPack();
    List<Parcel> packed = parts.parcels(LabelState::live).toList();
    Goods left = Goods.sum(Stream.concat(Stream.of(unpacked), packed.stream().map(Parcel::goods)));
    return next.unless(
        mayLeave(story, parts, packed, asked.revision())
            .or(
                () ->
                    Refusal.when(
                        !labelGiven
                            && !unpacked.none()
                            && parts.anyParcel(
                                label -> Standing.VOIDED_AT_PROVIDER.equals(label.code())),
                        "The carrier shows this order's label as void. Keep the parcel, and cancel the order or pack it again."))
            .or(() -> Admission.oneWarehouse(next, left, "Dispatch their parcels one by one."))
            .or(
                () ->
                    Refusal.when(
                        left.none() && !next.ordered().shippable().none(),
                        "All of the order's goods have been cancelled."))
            .or(
                () ->
                    Refusal.when(
                        labelGiven && unpacked.none(),
                        "Nothing is unpacked, so no parcel could have this tracking code. Void a parcel first, or leave the code out.")),
        () -> {
          if (!paid(next)) {
            return;
          }
          if (!unpacked.none() && (labelGiven || parts.divided())) {
            Part rest = next.begin(freeId(parts), Part.Kind.PARCEL);
            ParcelRules.add(next, new Parcel(rest, "", unpacked, null, null, own));
          }
          next.parts().parcels(LabelState::live).toList().forEach(each -> send(next, each, by));
          sayDispatched(next, by);
        });
  }

  public static OrderDecision dispatchParcel(
      OrderStory story, String id, @Nullable Long revision, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Parcel parcel = next.parts().parcel(id).orElse(null);
    if (parcel == null) {
      return OrderDecision.refuse(story, Refusal.unknown("parcelId", "parcel"));
    }
    if (parcel.label().left() || story.captureOpen()) {
      return OrderDecision.nothing(story);
    }
    if (story.status() != Status.COMPLETED) {
      return notCompleted(story);
    }
    return next.unless(
        mayLeave(story, next.parts(), List.of(parcel), revision),
        () -> {
          if (paid(next)) {
            send(next, parcel, by);
            finishIfAllLeft(next, by);
          }
        });
  }

  private static OrderDecision notCompleted(OrderStory story) {
    return OrderDecision.refuse(
        story,
        "Only a completed order may be dispatched, and this one is "
            + story.status()
            + ". Keep the parcel.");
  }

  private static Optional<Refusal> mayLeave(
      OrderStory story, Parts parts, List<Parcel> parcels, @Nullable Long revision) {
    Balance money = Balance.of(story);
    return Admission.current(parts, requireNonNullElse(revision, 1L))
        .or(() -> Admission.undisputed(parts))
        .or(
            () ->
                Refusal.when(
                    money.charged() > 0 && money.refunded() >= money.charged(),
                    "All of this order's money has been refunded. Keep the parcel, and cancel what has not left."))
        .or(() -> Admission.addressSettled(parts))
        .or(() -> parcels.stream().flatMap(each -> notReady(parts, each).stream()).findFirst());
  }

  private static Optional<Refusal> notReady(Parts parts, Parcel parcel) {
    LabelState label = parcel.label();
    String name = "Parcel " + parcel.part().id();
    return Refusal.when(label.voiding(), name + " is being voided. Keep it.")
        .or(
            () ->
                Refusal.when(
                    label.status() != ParcelStatus.READY,
                    name + " is " + label.status() + ", and only one that is READY may leave."))
        .or(
            () ->
                Refusal.when(
                    !parts.remainingIn(parcel).equals(parcel.goods()),
                    name + " has lines that are being cancelled. Keep it."));
  }

  private static String freeId(Parts parts) {
    return Stream.iterate(1, count -> count + 1)
        .map(count -> count == 1 ? REST : REST + "-" + count)
        .filter(id -> parts.parcel(id).isEmpty() && parts.change(id).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** Asks for the capture if the money is only authorised. */
  static boolean paid(PartTransition next) {
    if (!next.story().uncaptured()) {
      return true;
    }
    next.add(OrderRules.capture(next.story(), next.by(), next.now()));
    return false;
  }

  /** An order that nobody has divided says only Dispatched, which covers its one parcel. */
  static void send(PartTransition next, Parcel parcel, String by) {
    if (next.parts().divided()) {
      next.put(parcel.with(parcel.label().dispatched()));
      next.add(
          next.about(parcel.part(), 0)
              .by(by)
              .emit(new ParcelDispatched(next.ordered().avroOf(parcel.goods()), by)));
    } else {
      sayDispatched(next, by);
    }
  }

  static void finishIfAllLeft(PartTransition next, String by) {
    Parts parts = next.parts();
    if (parts.anyParcel(LabelState::left)
        && !parts.anyParcel(LabelState::live)
        && next.toPack().none()) {
      sayDispatched(next, by);
    }
  }

  private static void sayDispatched(PartTransition next, String by) {
    if (next.story().status() != Status.DISPATCHED) {
      next.add(new OrderTransition(next.story(), next.now()).by(by).emit(new Dispatched(by)));
    }
  }
}
