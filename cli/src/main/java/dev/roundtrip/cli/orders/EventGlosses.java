package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Optional;

/** What an event meant for the order's goods and money. An amount that is not known is left out. */
record EventGlosses(OrderView order, List<EventView> events) {
  String of(EventView event) {
    Optional<ChangeView> change = Optional.ofNullable(event.part()).flatMap(order::change);
    String ofChange = change.map(found -> money(found.amount())).orElse("its amount");
    return switch (event.type()) {
      case "Reserved" -> "stock held";
      case "Released", "Restocked" -> "stock back on sale";
      case "Confirmed" -> "stock set aside for the parcel";
      case "StockCovered" -> "the shortage is over";
      case "PaymentAwaited" -> "the buyer has yet to pay";
      case "Authorised" -> money(order.amount()) + " authorised, not yet taken";
      case "AuthorisationReleased" -> "nothing was taken, so nothing is refunded";
      case "PaymentDue" -> money(order.amount()) + " due on delivery";
      case "NoLongerDue" -> "nothing is due any more";
      case "AmountReduced" -> ofChange + " less will be taken";
      case "Charged" -> money(charged()) + (order.paidWithoutProvider() ? " received" : " taken");
      case "LateChargeFound" ->
          money(charged())
              + (order.paidWithoutProvider() ? " received, and owed back" : " was taken after all");
      case "ChargeAbandoned" -> "nothing was taken";
      case "Refunded" -> (event.part() == null ? rest() : ofChange) + " returned";
      case "RefundFound" -> "somebody made a refund at the provider";
      case "ShipmentArranged" ->
          "label bought" + trackingCode(event).map(code -> ", tracking code " + code).orElse("");
      case "LabelLeftToPacking" -> "labels are bought at packing";
      case "ShipmentCancelled" -> "label voided";
      case "ParcelStillHere" -> "the carrier does not have it";
      case "ChangeFailed" -> change.map(ChangeView::reason).map(OrderText::lowerCase).orElse("");
      default -> "";
    };
  }

  /** An order service of format 1 does not say what was charged, and charges the whole amount. */
  private long charged() {
    return order.payment() == null ? order.amount() : order.money().charged();
  }

  /** What a whole cancellation refunded. */
  private String rest() {
    boolean reduced =
        events.stream()
            .anyMatch(event -> event.part() != null && event.step().equals(Route.PAYMENT));
    return reduced ? "the rest" : money(charged());
  }

  /** A new address buys a parcel's label again, and the view has only the last one's code. */
  private Optional<String> trackingCode(EventView bought) {
    String id = requireNonNullElse(bought.part(), Part.FIRST_PARCEL.id());
    if (events.stream()
        .dropWhile(event -> !event.equals(bought))
        .skip(1)
        .anyMatch(later -> later.type().equals("LabelRequested") && id.equals(later.part()))) {
      return Optional.empty();
    }
    return order
        .parcel(id)
        .or(() -> order.change(id).map(ChangeView::label))
        .map(ParcelView::trackingCode)
        .or(() -> Optional.ofNullable(bought.part() == null ? order.trackingCode() : null));
  }

  private String money(long amount) {
    return Words.money(amount, order.currency());
  }
}
