package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.avro.Authorised;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.order.http.OrderViews;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** A completed order of four mugs for 5,000 yen, and the steps that answer it. */
final class Sale {
  static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  static final Order.Address HOME =
      new Order.Address("Ms Sato", "1-1", null, "Tokyo", null, "100-0001", "JP", null);
  private static final Order ORDER =
      new Order("o", List.of(Line.of("mug", 4)), 5000, "JPY", "main", "pm", null, HOME, null);

  private final Map<String, Integer> sequences = new HashMap<>();
  private final Map<String, Part> parts = new HashMap<>(Map.of("1", Part.FIRST_PARCEL));
  private Optional<Details> details = Optional.of(Details.asPlaced(ORDER));
  OrderStory story;
  List<Webhook.Type> webhooks = List.of();

  Sale(Terms.Capture capture, Order.Labelling labelling) {
    parts.put("provider", Part.PROVIDER);
    story =
        OrderRules.place(ORDER, new Usual(capture, labelling), Route.STANDARD, "key", "shop", NOW)
            .story();
    hear(Route.INVENTORY, null, Signal.DONE, Standing.DONE, null, new Reserved());
    SpecificRecord paid =
        capture == Terms.Capture.CHECKOUT ? new Charged("pi", 5000L) : new Authorised("pi", 5000L);
    hear(Route.PAYMENT, null, Signal.DONE, Standing.DONE, null, paid);
    SpecificRecord label =
        labelling == Order.Labelling.CHECKOUT ? new ShipmentArranged() : new LabelLeftToPacking();
    hear(Route.SHIPPING, null, Signal.DONE, Standing.DONE, null, label);
    hear(Route.INVENTORY, null, Signal.NOTE, Standing.DONE, null, new Confirmed());
  }

  static Sale labelled() {
    return new Sale(Terms.Capture.CHECKOUT, Order.Labelling.CHECKOUT);
  }

  static Sale unpacked() {
    return new Sale(Terms.Capture.CHECKOUT, Order.Labelling.PACKING);
  }

  static List<Units> mugs(long count) {
    return List.of(Units.of("mug", count));
  }

  String refund(String id, long amount) {
    return take(ChangeRules.refund(story, details, new NewRefund(id, amount, null), "ann", NOW));
  }

  String cancel(String id, long mugs, long amount) {
    return take(ChangeRules.cancelLines(story, id, mugs(mugs), amount, "ann", NOW));
  }

  String cancel() {
    return take(OrderRules.cancel(story, "ann", NOW));
  }

  String move(String id) {
    return take(ChangeRules.changeAddress(story, details, id, HOME, "ann", NOW));
  }

  String pack(String id, long mugs) {
    return take(ParcelRules.pack(story, NewParcel.of(id, mugs(mugs)), "ann", NOW));
  }

  void packAndLabel(String id, long mugs) {
    pack(id, mugs);
    shipping(id, Standing.DONE, new ShipmentArranged());
  }

  String dispatch(long revision) {
    return take(DispatchRules.dispatch(story, new Dispatch(revision, null, null), "ann", NOW));
  }

  String dispatch(String parcel, long revision) {
    return take(DispatchRules.dispatchParcel(story, parcel, revision, "ann", NOW));
  }

  String announce(String id, long mugs, long amount) {
    NewReturn asked = new NewReturn(id, mugs(mugs), amount, null, null);
    return take(ReturnRules.announce(story, details, asked, null, "ann", NOW));
  }

  String settle(@Nullable String part, String reference) {
    Settlement asked = new Settlement(Route.PAYMENT, reference, null, part);
    return take(AttentionRules.settle(story, details, asked, "ann", NOW));
  }

  String erase() {
    return take(DetailsRules.erase(story, "ann", NOW));
  }

  String shipping(@Nullable String part, Standing standing, SpecificRecord body) {
    return hear(Route.SHIPPING, part, Signal.NOTE, standing, null, body);
  }

  String payment(
      @Nullable String part, Standing standing, @Nullable String trouble, SpecificRecord body) {
    return hear(Route.PAYMENT, part, Signal.NOTE, standing, trouble, body);
  }

  String inventory(@Nullable String part, Standing standing, SpecificRecord body) {
    String trouble = standing == Standing.STUCK ? Standing.SHORT_ON_SHELF : null;
    return hear(Route.INVENTORY, part, Signal.NOTE, standing, trouble, body);
  }

  private String hear(
      String step,
      @Nullable String part,
      Signal signal,
      Standing standing,
      @Nullable String trouble,
      SpecificRecord body) {
    Context context = part == null ? story.context() : story.context().forPart(parts.get(part), 0);
    Event event =
        new Event(
            "o",
            step,
            sequences.merge(context.seriesOf(step), 1, Integer::sum),
            "o/order/1",
            NOW,
            body.getSchema().getName(),
            signal,
            standing,
            trouble,
            null,
            Route.STANDARD,
            null,
            context,
            body);
    return take(OrderRules.hear(story, event, NOW));
  }

  /** What the order service says: its events with their parts, or "no" and why not. */
  String take(OrderDecision decision) {
    if (decision.refusal() != null) {
      return "no: " + decision.refusal().why();
    }
    webhooks = WebhookRules.typesFor(story, decision.story());
    story = decision.story();
    details = Optional.ofNullable(decision.details()).or(() -> details);
    List<String> said = new ArrayList<>();
    for (Event event : decision.events()) {
      Part part = event.part();
      said.add(part == null ? event.type() : event.type() + ":" + part.id());
      if (part != null) {
        parts.put(part.id(), part);
      }
    }
    return String.join(" ", said);
  }

  OrderView view() {
    return OrderViews.of(story);
  }

  List<ChangeStatus> changes() {
    return view().changes().stream().map(ChangeView::status).toList();
  }
}
