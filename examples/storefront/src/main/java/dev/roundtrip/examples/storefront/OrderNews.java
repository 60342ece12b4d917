package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to tell a buyer about an order, their money, and each parcel and return. Each is a key of
 * the shop's words.
 */
record OrderNews(String order, String money, long refunded, List<String> parts) {
  static OrderNews of(OrderView view) {
    return new OrderNews(
        order(view),
        money(view),
        view.money().refunded(),
        Stream.concat(
                view.parcels().stream().filter(OrderNews::hasLeft).map(OrderNews::of),
                view.changes().stream()
                    .filter(change -> change.kind() == ChangeKind.RETURN)
                    .map(OrderNews::of))
            .toList());
  }

  static boolean hasLeft(ParcelView parcel) {
    return parcel.status() == ParcelStatus.DISPATCHED || parcel.status() == ParcelStatus.DELIVERED;
  }

  /** Of a parcel that has left. */
  static String of(ParcelView parcel) {
    if ("return_to_sender".equals(parcel.scan())) {
      return "undeliverable";
    }
    return parcel.status() == ParcelStatus.DELIVERED ? "parcelDelivered" : "onItsWay";
  }

  /** Of a return. */
  static String of(ChangeView coming) {
    return switch (coming.status()) {
      case ANNOUNCED -> {
        ParcelStatus label = coming.label() == null ? null : coming.label().status();
        if (label == ParcelStatus.FAILED) {
          yield "noLabel";
        }
        yield label == ParcelStatus.LABELLING ? "labelling" : "returnAwaited";
      }
      case WORKING, STUCK -> "returnReceived";
      case DONE -> "returnRefunded";
      case FAILED, CANCELLED -> "returnCancelled";
    };
  }

  private static String order(OrderView view) {
    if (view.status().succeeded()) {
      if (view.status() != OrderStatus.DISPATCHED) {
        return "confirmed";
      }
      List<String> parcels =
          view.parcels().stream().filter(OrderNews::hasLeft).map(OrderNews::of).distinct().toList();
      return parcels.equals(List.of("parcelDelivered")) ? "delivered" : "dispatched";
    }
    if (view.reason() == null) {
      return view.awaiting() == null ? "working" : "waiting";
    }
    return switch (view.reason()) {
      case "OUT_OF_STOCK", "UNKNOWN_SKU" -> "soldOut";
      case "NOT_PAID" -> "timeIsUp";
      case "CANCELLED" -> "cancelled";
      default -> "failed";
    };
  }

  private static String money(OrderView view) {
    OrderMoney money = view.money();
    boolean givenUp = view.reason() != null && !view.status().succeeded();
    if (money.charged() > 0) {
      if (money.refunded() >= money.charged()) {
        return "refunded";
      }
      return givenUp ? "refunding" : money.refunded() > 0 ? "partlyRefunded" : "paid";
    }
    if (!givenUp) {
      return money.authorised() > 0 ? "authorised" : "notYetPaid";
    }
    // A payment made at the last moment is found only after the order has failed.
    return view.status().ended() && view.outstanding().isEmpty() ? "notCharged" : "checking";
  }

  /** A page that shows other text than this is out of date. */
  String text() {
    return order + " " + money + " " + refunded + " " + parts;
  }
}
