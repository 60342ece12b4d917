package dev.roundtrip.console.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.PaymentTerms.Mode;
import dev.roundtrip.runtime.http.Access;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a person can do with an order: who may, to what, and what the form asks. */
public enum OrderAction {
  PAID(Access.ASSIST, Subject.ORDER, Field.REFERENCE),
  CHECK(Access.ORDER, Subject.ORDER),
  DISPATCH(Access.HANDLE, Subject.ORDER, Field.REVISION, Field.OWN_LABEL),
  REFUND(Access.ASSIST, Subject.ORDER, Field.AMOUNT, Field.REASON),
  CANCEL_LINES(Access.ASSIST, Subject.ORDER, Field.UNITS, Field.AMOUNT),
  ADDRESS(Access.ASSIST, Subject.ORDER, Field.ADDRESS),
  RETURN(Access.ASSIST, Subject.ORDER, Field.UNITS, Field.AMOUNT, Field.RETURN_LABEL),
  CANCEL(Access.ASSIST, Subject.ORDER),
  PACK(Access.HANDLE, Subject.WAREHOUSE, Field.UNITS, Field.BOUGHT_LABEL, Field.OWN_LABEL),
  DISPATCH_PARCEL(Access.HANDLE, Subject.PARCEL, Field.REVISION),
  VOID(Access.HANDLE, Subject.PARCEL, Field.REVISION),
  RECEIVE(Access.RECEIVE, Subject.RETURN, Field.UNITS, Field.AMOUNT),
  CANCEL_RETURN(Access.ASSIST, Subject.RETURN),
  RETRY(Access.OPERATE, Subject.STUCK),
  SETTLE(Access.OPERATE, Subject.STUCK, Field.REFERENCE, Field.NOTE);

  /** What an action is done to. A page offers it beside that. */
  public enum Subject {
    ORDER,
    /** The order's unpacked goods in one warehouse. */
    WAREHOUSE,
    PARCEL,
    RETURN,
    /** A step that needs a person, in the checkout or in one part. */
    STUCK
  }

  /** A piece of a form. */
  public enum Field {
    UNITS,
    AMOUNT,
    REASON,
    REFERENCE,
    NOTE,
    ADDRESS,
    RETURN_LABEL,
    BOUGHT_LABEL,
    OWN_LABEL,
    REVISION
  }

  private final Access access;
  private final Subject subject;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Field> fields;

  OrderAction(Access access, Subject subject, Field... fields) {
    this.access = access;
    this.subject = subject;
    this.fields = Set.of(fields);
  }

  public Access access() {
    return access;
  }

  Subject subject() {
    return subject;
  }

  public boolean asks(Field field) {
    return fields.contains(field);
  }

  /** Its name in paths and sentences. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String path() {
    return "/console/order/" + key();
  }

  /** The name of a stuck step as a subject. */
  public static String nameOf(OrderStep stuck) {
    return stuck.step() + "/" + requireNonNullElse(stuck.part(), "");
  }

  /**
   * The names of all that it can be done to now. That of the order itself is empty. This only
   * spares people a refusal: the order service decides.
   */
  List<String> subjectsIn(OrderView order) {
    boolean completed = order.status() == OrderStatus.COMPLETED;
    boolean sold = completed || order.status() == OrderStatus.DISPATCHED;
    boolean disputed = order.stuck().stream().anyMatch(Amounts::isDispute);
    return switch (this) {
      case PAID ->
          onlyIf(
              order.paidWithoutProvider()
                  && order.money().charged() == 0
                  && Amounts.asked(order) > 0);
      case CHECK -> onlyIf(order.awaiting() != null && order.mode() == Mode.BUYER);
      case CANCEL ->
          onlyIf(
              (completed || order.status() == OrderStatus.PENDING)
                  && order.parcels().stream().noneMatch(Whereabouts::hasLeft));
      case DISPATCH ->
          onlyIf(
              completed
                  && !disputed
                  && Whereabouts.warehousesOf(new Whereabouts(order).here()).size() < 2);
      case REFUND -> onlyIf(sold && !disputed && Amounts.left(order) > 0);
      case CANCEL_LINES, ADDRESS -> onlyIf(completed && !new Whereabouts(order).here().isEmpty());
      case RETURN -> onlyIf(sold && !new Whereabouts(order).returnable().isEmpty());
      case PACK ->
          completed ? Whereabouts.warehousesOf(new Whereabouts(order).unpacked()) : List.of();
      case DISPATCH_PARCEL, VOID ->
          order.parcels().stream()
              .filter(parcel -> completed && Whereabouts.isHere(parcel))
              .filter(
                  parcel -> this == VOID || (parcel.status() == ParcelStatus.READY && !disputed))
              .map(ParcelView::id)
              .toList();
      case RECEIVE, CANCEL_RETURN ->
          order.changes().stream()
              .filter(change -> change.status() == ChangeStatus.ANNOUNCED)
              .map(ChangeView::id)
              .toList();
      case RETRY -> order.retryable().stream().map(OrderAction::nameOf).toList();
      case SETTLE -> order.settleable().stream().map(OrderAction::nameOf).toList();
    };
  }

  private static List<String> onlyIf(boolean possible) {
    return possible ? List.of("") : List.of();
  }
}
