package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.order.rules.Change;
import dev.roundtrip.order.rules.Goods;
import dev.roundtrip.order.rules.LabelState;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderedGoods;
import dev.roundtrip.order.rules.PartWork;
import dev.roundtrip.order.rules.Parts;
import dev.roundtrip.order.rules.Series;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order's parcels and changes, as its view gives them. */
final class PartViews {
  private final OrderStory story;
  private final Parts parts;
  private @Nullable OrderedGoods ordered;

  PartViews(OrderStory story) {
    this.story = story;
    this.parts = Parts.of(story);
  }

  int revision() {
    return parts.revision();
  }

  List<ParcelView> parcels() {
    return parts.currentParcels().stream()
        .map(parcel -> of(parcel.part(), parcel.goods(), parcel.label()))
        .toList();
  }

  List<ChangeView> changes() {
    return parts.changes().stream().map(this::of).toList();
  }

  List<Units> unpacked() {
    return story.status() == Status.COMPLETED
        ? unitsOf(Parts.toPack(story, parts, ordered()))
        : List.of();
  }

  private ParcelView of(Part part, Goods goods, LabelState label) {
    Map<String, String> references = label.references();
    return new ParcelView(
        part.id(),
        ordered().warehouseOfParcel(goods),
        unitsOf(goods),
        label.status(),
        references.get(Context.SHIPMENT_ID),
        references.get(Context.CARRIER),
        references.get(Context.TRACKING_CODE),
        references.get(Context.TRACKING_URL),
        label.scan(),
        label.code());
  }

  private ChangeView of(Change change) {
    Part part = change.part();
    return new ChangeView(
        part.id(),
        ChangeKind.valueOf(part.kind().name()),
        unitsOf(change.goods()),
        change.amount(),
        PartWork.statusOf(parts, change),
        change.stage() == Change.Stage.FAILED ? change.outcome() : null,
        parts.series(Route.PAYMENT, part).map(Series::refundId).orElse(null),
        change.label() == null ? null : of(part, change.goods(), change.label()),
        PartWork.awaitedParcels(parts, change));
  }

  private List<Units> unitsOf(Goods goods) {
    return ordered().linesOf(goods).stream()
        .map(line -> new Units(line.sku(), line.quantity(), ordered().warehouseToName(line)))
        .toList();
  }

  /** The view of an order that has just been placed needs none. */
  private OrderedGoods ordered() {
    if (ordered == null) {
      ordered = new OrderedGoods(story);
    }
    return ordered;
  }
}
