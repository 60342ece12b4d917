package dev.roundtrip.examples.storefront;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an order's page says of its parcels and returns. */
record AfterTheSale(OrderView order, Words words) {
  /** A parcel is the buyer's business once it has left. */
  List<?> parcels() {
    return order.parcels().stream().filter(OrderNews::hasLeft).map(this::describe).toList();
  }

  List<?> returns() {
    return order.changes().stream()
        .filter(change -> change.kind() == ChangeKind.RETURN)
        .map(this::describe)
        .toList();
  }

  /** The lines of the form that asks for a return. Each quantity is the most that can go back. */
  List<?> returnable() {
    ReturnPolicy policy = new ReturnPolicy(order);
    return CartPages.describe(policy::returnable, words);
  }

  private Map<String, Object> describe(ParcelView parcel) {
    return Map.of(
        "state", words.say(OrderNews.of(parcel)),
        "goods", goods(parcel.lines()),
        "carrier", requireNonNullElse(parcel.carrier(), ""),
        "code", Optional.ofNullable(parcel.trackingCode()),
        "link",
            Optional.ofNullable(parcel.trackingUrl()).filter(url -> url.matches("https?://.*")));
  }

  private Map<String, Object> describe(ChangeView coming) {
    return Map.of(
        "state", words.say(OrderNews.of(coming)).formatted(words.yen(coming.amount())),
        "goods", goods(coming.lines()),
        "label",
            Optional.of(coming)
                .filter(ReturnPages::hasLabelToPrint)
                .map(each -> Call.escape(each.id())));
  }

  private List<?> goods(List<Units> lines) {
    return CartPages.describe(item -> item.unitsIn(lines), words);
  }
}
