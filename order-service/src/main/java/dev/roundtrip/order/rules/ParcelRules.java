package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.ParcelSize;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.avro.ParcelPacked;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Label;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Packing a parcel, and giving its label up. */
public final class ParcelRules {
  private ParcelRules() {}

  /** The request has both a carrier and a tracking code, or neither. */
  public static OrderDecision pack(OrderStory story, NewParcel asked, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    List<Units> lines = asked.lines();
    Optional<Refusal> wrong = next.ordered().check("lines", requireNonNullElse(lines, List.of()));
    if (wrong.isPresent()) {
      return OrderDecision.refuse(story, wrong.get());
    }
    Goods named = lines == null ? null : next.ordered().goodsOf(lines);
    Order.Parcel size = sizeOf(asked);
    String content =
        Admission.content(
            story,
            Part.Kind.PARCEL,
            named,
            size == null
                ? null
                : Admission.content(
                    story, size.weightGrams(), size.lengthMm(), size.widthMm(), size.heightMm()),
            asked.service(),
            asked.carrier(),
            asked.trackingCode());
    return Admission.once(
        next, asked.id(), true, content, () -> packAnew(next, asked, named, content));
  }

  private static OrderDecision packAnew(
      PartTransition next, NewParcel asked, @Nullable Goods named, String content) {
    Goods unpacked = next.toPack();
    Goods goods = requireNonNullElse(named, unpacked);
    boolean own = asked.trackingCode() != null;
    return next.unless(
        Admission.addressSettled(next.parts())
            .or(
                () ->
                    Refusal.when(
                        unpacked.none(),
                        "Nothing of this order is unpacked. To pack a parcel's goods differently, void it first."))
            .or(() -> next.ordered().within(goods, unpacked, "unpacked"))
            .or(() -> Admission.oneWarehouse(next, goods, "Give the lines of one of them."))
            .or(() -> own ? Optional.empty() : termsKept(next)),
        () ->
            add(
                next,
                new Parcel(
                    next.begin(asked.id(), Part.Kind.PARCEL),
                    content,
                    goods,
                    sizeOf(asked),
                    asked.service(),
                    own
                        ? LabelState.ownLabel(asked.carrier(), asked.trackingCode())
                        : LabelState.REQUESTED)));
  }

  private static Order.@Nullable Parcel sizeOf(NewParcel asked) {
    ParcelSize box = asked.parcel();
    return box == null
        ? null
        : new Order.Parcel(box.weightGrams(), box.lengthMm(), box.widthMm(), box.heightMm());
  }

  /** Packs a parcel whose part has just begun, and asks for its label unless it has one. */
  static void add(PartTransition next, Parcel parcel) {
    Map<String, String> own = parcel.label().references();
    next.put(parcel);
    next.add(
        next.about(parcel.part(), 0)
            .by(next.by())
            .emit(
                new ParcelPacked(
                    next.ordered().avroOf(parcel.goods()),
                    next.by(),
                    own.get(Context.CARRIER),
                    own.get(Context.TRACKING_CODE))));
    if (!parcel.label().own()) {
      requestLabel(
          next, parcel.part(), parcel.goods(), parcel.size(), parcel.service(), address(next));
    }
  }

  static void requestLabel(
      PartTransition next,
      Part part,
      Goods goods,
      Order.@Nullable Parcel size,
      @Nullable String service,
      @Nullable Integer address) {
    Label label =
        new Label(
            next.ordered().linesOf(goods),
            size,
            service,
            address,
            next.story().details().orElseThrow());
    next.add(next.about(part, 0).to(Route.SHIPPING).emit(label.request()));
  }

  /** The number of the part that gave the order's address, unless that is the one as placed. */
  static @Nullable Integer address(PartTransition next) {
    return next.parts()
        .changes(Part.Kind.ADDRESS)
        .filter(change -> !change.waiting())
        .map(change -> change.part().number())
        .reduce((old, last) -> last)
        .orElse(null);
  }

  /** A new address does not bring back the other things that a label is bought with. */
  static Optional<Refusal> termsKept(PartTransition next) {
    return Refusal.when(
        next.story().everErased(),
        "The order's customs, size and service were erased with its address, so no label can be bought for it. Void any label that is wrong, and pack the goods with the shop's own.");
  }

  static boolean addressErased(PartTransition next) {
    int given = requireNonNullElse(address(next), 0);
    return next.story().last(DetailsErased.class).filter(at -> at.sequence() > given).isPresent();
  }

  /** A void that names no revision fits any. */
  public static OrderDecision voidLabel(
      OrderStory story, String id, @Nullable Long revision, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Parcel parcel = next.parts().parcel(id).orElse(null);
    if (parcel == null) {
      return OrderDecision.refuse(story, Refusal.unknown("parcelId", "parcel"));
    }
    LabelState label = parcel.label();
    if (!label.gone() && (label.voiding() || !label.live())) {
      return Admission.addressSettled(next.parts())
          .map(refusal -> OrderDecision.refuse(story, refusal))
          .orElseGet(() -> OrderDecision.nothing(story));
    }
    return next.unless(
        Refusal.when(label.gone(), "The parcel has left, so its label cannot be voided.")
            .or(() -> Admission.sold(story))
            .or(
                () ->
                    revision == null
                        ? Optional.empty()
                        : Admission.current(next.parts(), revision)),
        () -> {
          askToVoid(next, parcel);
          Consequences.follow(next);
        });
  }

  static void askToVoid(PartTransition next, Parcel parcel) {
    next.put(parcel.with(parcel.label().askedToVoid()));
    OrderTransition request = next.about(parcel.part(), 0).by(next.by());
    next.add(
        (parcel.label().own() ? request : request.to(Route.SHIPPING))
            .emit(new VoidRequested(next.by())));
  }
}
