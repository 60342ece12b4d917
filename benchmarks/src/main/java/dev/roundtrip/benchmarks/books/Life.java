package dev.roundtrip.benchmarks.books;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.AddressChange;
import dev.roundtrip.api.orders.AsPacked;
import dev.roundtrip.api.orders.Cancellation;
import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.api.orders.Units;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One order's life after the sale. A unit is cancelled, the rest is packed, the buyer moves, each
 * parcel leaves, some money is refunded, and a unit comes back to the shelf.
 *
 * <p>The next request follows from the order's view, and so does its id. A request whose answer was
 * lost is therefore repeated as it was, and a part that has failed is asked for anew.
 */
final class Life {
  /** Of its one SKU in the order's own warehouse. One is cancelled, one returned and one kept. */
  static final int UNITS = 3;

  private static final long FOR_CANCELLED = 1000;
  private static final long FOR_GOODWILL = 300;
  private static final long FOR_RETURNED = 1200;
  static final long KEPT = Workload.AMOUNT - FOR_CANCELLED - FOR_GOODWILL - FOR_RETURNED;

  private static final ShippingAddress NEW_HOME =
      ShippingAddress.of("Test Customer", "2-2 Test", "Osaka", "530-0001", "JP");

  private final Predicate<Call<OrderView>> accepted;
  private final Consumer<String> promise;
  private boolean triedAsPlaced;

  /**
   * Has every request sent with {@code accepted}, which is false for a 404 or a 409.
   *
   * @param promise takes the outcome that an accepted dispatch has promised
   */
  Life(Predicate<Call<OrderView>> accepted, Consumer<String> promise) {
    this.accepted = accepted;
    this.promise = promise;
  }

  /** Sends the request that is due, if any, and says whether the life is over. */
  boolean advance(OrderView view) {
    if (!view.status().succeeded()) {
      return view.status().ended();
    }
    String order = view.orderId();
    List<Units> one = List.of(Units.of(view.lines().get(0).sku(), 1));
    return changed(
            view,
            ChangeKind.CANCELLATION,
            id -> OrderApi.CANCEL.with(new Cancellation(id, one, FOR_CANCELLED), order))
        && packed(view)
        && changed(
            view,
            ChangeKind.ADDRESS,
            id -> OrderApi.CHANGE_ADDRESS.with(new AddressChange(id, NEW_HOME), order))
        && dispatched(view)
        && changed(
            view,
            ChangeKind.REFUND,
            id -> OrderApi.REFUND.with(new NewRefund(id, FOR_GOODWILL, null), order))
        && changed(
            view,
            ChangeKind.RETURN,
            id ->
                OrderApi.ANNOUNCE_RETURN.with(
                    new NewReturn(id, one, FOR_RETURNED, true, null), order));
  }

  private boolean changed(
      OrderView view, ChangeKind kind, Function<String, Call<OrderView>> request) {
    Optional<ChangeView> standing =
        view.changes().stream()
            .filter(change -> change.kind() == kind && change.status() != ChangeStatus.FAILED)
            .findFirst();
    if (standing.isEmpty()) {
      return waitsFor(
          request.apply(freeId(kind.name(), view.changes().stream().map(ChangeView::id))));
    }
    ChangeView change = standing.get();
    ParcelView label = change.label();
    if (change.status() == ChangeStatus.ANNOUNCED
        && (label == null || label.status() != ParcelStatus.LABELLING)) {
      return waitsFor(
          OrderApi.RECEIVE_RETURN.with(Receipt.AS_ANNOUNCED, view.orderId(), change.id()));
    }
    return change.status() == ChangeStatus.DONE;
  }

  /** One parcel for each warehouse, each with its label. */
  private boolean packed(OrderView view) {
    if (view.unpacked().isEmpty()) {
      return inStatus(view, ParcelStatus.LABELLING).isEmpty();
    }
    String warehouse = view.unpacked().get(0).warehouse();
    List<Units> lines =
        view.unpacked().stream()
            .filter(units -> Objects.equals(units.warehouse(), warehouse))
            .toList();
    String id = freeId("PARCEL", view.parcels().stream().map(ParcelView::id));
    return waitsFor(OrderApi.PACK.with(NewParcel.of(id, lines), view.orderId()));
  }

  private boolean dispatched(OrderView view) {
    List<ParcelView> ready = inStatus(view, ParcelStatus.READY);
    for (ParcelView parcel : ready) {
      // Only before the first real dispatch, since a repeat is accepted at any revision.
      if (!triedAsPlaced) {
        dispatch(view, parcel, 1, "DISPATCHED at an old revision");
        triedAsPlaced = true;
      }
      dispatch(view, parcel, view.revision(), Verdict.DISPATCHED);
    }
    return ready.isEmpty();
  }

  private void dispatch(OrderView view, ParcelView parcel, long revision, String outcome) {
    if (accepted.test(
        OrderApi.DISPATCH_PARCEL.with(new AsPacked(revision), view.orderId(), parcel.id()))) {
      promise.accept(outcome);
    }
  }

  /** The next view shows what came of the request, whether it was accepted or not. */
  private boolean waitsFor(Call<OrderView> request) {
    boolean unused = accepted.test(request);
    return false;
  }

  private static List<ParcelView> inStatus(OrderView view, ParcelStatus status) {
    return view.parcels().stream().filter(parcel -> parcel.status() == status).toList();
  }

  private static String freeId(String kind, Stream<String> taken) {
    return kind + "-" + taken.filter(id -> id.startsWith(kind)).distinct().count();
  }
}
