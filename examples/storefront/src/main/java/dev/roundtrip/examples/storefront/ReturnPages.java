package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.Units;
import io.vertx.ext.web.handler.HttpException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A buyer sends goods back. The form says only how many, and the order is always the buyer's own.
 */
record ReturnPages(OrderPages orders, Returns returns) {
  /** The form names the return, so sending it twice announces one. */
  void announce(Visit visit) {
    OrderView order = orders.orderOf(visit);
    String number = visit.field("number");
    if (!number.matches("[0-9]{1,3}")) {
      throw new HttpException(400);
    }
    String notice = announce(order, "web-" + number, linesIn(visit));
    visit.goTo(
        OrderPages.pathOf(visit.field("cartId")) + (notice.isEmpty() ? "" : "?" + notice + "=1"));
  }

  /** Returns the key of what the buyer has to be told, if anything. */
  private String announce(OrderView order, String returnId, List<Units> lines) {
    if (lines.isEmpty()) {
      return "nothingChosen";
    }
    ReturnPolicy policy = new ReturnPolicy(order);
    Optional<ChangeView> earlier = order.change(returnId);
    if (earlier.isPresent()) {
      return Stream.of(Item.values())
              .allMatch(item -> item.unitsIn(lines) == item.unitsIn(earlier.get().lines()))
          ? ""
          : "returnRefused";
    }
    if (Stream.of(Item.values()).anyMatch(item -> item.unitsIn(lines) > policy.returnable(item))) {
      return "returnRefused";
    }
    return RefusedException.caught(
                () -> returns.announce(order.orderId(), returnId, lines, policy.amountFor(lines)),
                400,
                409)
            .isPresent()
        ? "returnRefused"
        : "";
  }

  void label(Visit visit) {
    OrderView order = orders.orderOf(visit);
    ChangeView coming =
        order
            .change(visit.field("returnId"))
            .filter(ReturnPages::hasLabelToPrint)
            .orElseThrow(() -> new HttpException(404));
    visit.download(
        "return-label.pdf", "application/pdf", returns.labelAsPdf(order.orderId(), coming.id()));
  }

  static boolean hasLabelToPrint(ChangeView change) {
    return change.status() == ChangeStatus.ANNOUNCED
        && change.label() != null
        && change.label().status() == ParcelStatus.READY
        && change.label().shipmentId() != null;
  }

  private static List<Units> linesIn(Visit visit) {
    List<Units> lines = new ArrayList<>();
    for (Item item : Item.values()) {
      String given = visit.field(item.key());
      if (!given.matches("[0-9]{0,2}")) {
        throw new HttpException(400);
      }
      if (!given.matches("0*")) {
        lines.add(Units.of(item.sku, Long.parseLong(given)));
      }
    }
    return lines;
  }
}
