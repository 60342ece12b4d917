package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Part;
import java.util.List;
import java.util.Optional;

/** What an event meant for the order's goods and money. */
record EventGlosses(OrderView order, List<EventView> events) {
  String of(EventView event) {
    Optional<ChangeView> change = Optional.ofNullable(event.part()).flatMap(order::change);
    // An order service of format 1 gives no amounts, and moves only the whole.
    String amount = money(requireNonNullElse(event.amount(), order.amount()));
    return switch (event.type()) {
      case "Reserved" -> "stock held";
      case "Released", "Restocked" -> "stock back on sale";
      case "Confirmed" -> "stock set aside for the parcel";
      case "StockCovered" -> "the shortage is over";
      case "PaymentAwaited" -> "the buyer has yet to pay";
      case "Authorised" -> amount + " authorised, not yet taken";
      case "AuthorisationReleased" -> "nothing was taken, so nothing is refunded";
      case "PaymentDue" -> amount + " due on delivery";
      case "NoLongerDue" -> "nothing is due any more";
      case "AmountReduced" -> amount + " less will be taken";
      case "Charged" -> amount + (order.paidWithoutProvider() ? " received" : " taken");
      case "LateChargeFound" ->
          amount
              + (order.paidWithoutProvider() ? " received, and owed back" : " was taken after all");
      case "ChargeAbandoned" -> "nothing was taken";
      case "Refunded" -> amount + " returned";
      case "RefundSettled", "SurplusSettled" ->
          event.amount() == null ? "" : amount + " paid back by hand";
      case "DisputeOpened", "DisputeWon", "DisputeLost" -> amount;
      case "RefundFound" -> "somebody made a refund at the provider, of " + amount;
      case "ShipmentArranged" ->
          "label bought" + trackingCode(event).map(code -> ", tracking code " + code).orElse("");
      case "LabelLeftToPacking" -> "labels are bought at packing";
      case "ShipmentCancelled" -> "label voided";
      case "ParcelStillHere" -> "the carrier does not have it";
      case "ChangeFailed" -> change.map(ChangeView::reason).map(OrderText::lowerCase).orElse("");
      default -> "";
    };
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
