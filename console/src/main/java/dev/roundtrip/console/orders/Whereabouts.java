package dev.roundtrip.console.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where an order's goods are. Each list has a SKU once for a warehouse, and names that. */
public final class Whereabouts {
  private record Shelf(String warehouse, String sku) {}

  private final OrderView order;

  /** Where a SKU lies if its units do not say. */
  private final Map<String, String> homes = new HashMap<>();

  public Whereabouts(OrderView order) {
    this.order = order;
    for (LineItem line : order.lines()) {
      homes.merge(
          line.sku(),
          requireNonNullElse(line.warehouse(), order.warehouse()),
          (one, other) -> one.equals(other) ? one : order.warehouse());
    }
  }

  public static boolean isHere(ParcelView parcel) {
    return parcel.status() == ParcelStatus.LABELLING || parcel.status() == ParcelStatus.READY;
  }

  static boolean hasLeft(ParcelView parcel) {
    return parcel.status() == ParcelStatus.DISPATCHED || parcel.status() == ParcelStatus.DELIVERED;
  }

  public static List<Units> in(String warehouse, List<Units> units) {
    return units.stream().filter(each -> warehouse.equals(each.warehouse())).toList();
  }

  static List<String> warehousesOf(List<Units> units) {
    return units.stream().flatMap(each -> Stream.ofNullable(each.warehouse())).distinct().toList();
  }

  public List<Units> located(List<Units> units) {
    return difference(units.stream(), Stream.empty());
  }

  public List<Units> unpacked() {
    return located(order.unpacked());
  }

  /** All that has not left, packed or not. */
  List<Units> here() {
    return difference(
        Stream.concat(
            order.unpacked().stream(),
            order.parcels().stream().filter(Whereabouts::isHere).flatMap(Whereabouts::contentsOf)),
        Stream.empty());
  }

  /** What has left, and is in no return. */
  List<Units> returnable() {
    if (order.status() != OrderStatus.DISPATCHED) {
      return difference(
          order.parcels().stream().filter(Whereabouts::hasLeft).flatMap(Whereabouts::contentsOf),
          takenBy(ChangeKind.RETURN));
    }
    // An order can have left without any parcel.
    return difference(
        order.lines().stream()
            .filter(LineItem::holdsStock)
            .map(
                line ->
                    new Units(
                        line.sku(),
                        line.quantity(),
                        requireNonNullElse(line.warehouse(), order.warehouse()))),
        Stream.concat(takenBy(ChangeKind.CANCELLATION), takenBy(ChangeKind.RETURN)));
  }

  private Stream<Units> takenBy(ChangeKind kind) {
    return order.changes().stream()
        .filter(change -> change.kind() == kind)
        .filter(change -> change.status() != ChangeStatus.FAILED)
        .filter(change -> change.status() != ChangeStatus.CANCELLED)
        .flatMap(change -> change.lines().stream());
  }

  private static Stream<Units> contentsOf(ParcelView parcel) {
    return parcel.lines().stream()
        .map(units -> new Units(units.sku(), units.quantity(), parcel.warehouse()));
  }

  private List<Units> difference(Stream<Units> all, Stream<Units> taken) {
    Map<Shelf, Long> sums = new LinkedHashMap<>();
    all.forEach(units -> sums.merge(shelfOf(units), units.quantity(), Long::sum));
    taken.forEach(units -> sums.merge(shelfOf(units), -units.quantity(), Long::sum));
    return sums.entrySet().stream()
        .filter(sum -> sum.getValue() > 0)
        .map(sum -> new Units(sum.getKey().sku(), sum.getValue(), sum.getKey().warehouse()))
        .toList();
  }

  private Shelf shelfOf(Units units) {
    String home = homes.getOrDefault(units.sku(), order.warehouse());
    return new Shelf(requireNonNullElse(units.warehouse(), home), units.sku());
  }
}
