package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.console.orders.OrderAction.Field;
import dev.roundtrip.console.orders.OrderAction.Subject;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** An action on one subject of an order: this parcel, this return, or the order itself. */
public record Offer(OrderAction action, OrderView order, String subject) {
  /** What a visitor can do with one subject now. */
  public static List<Offer> to(Visit visit, OrderView order, Subject kind, String subject) {
    return Stream.of(OrderAction.values())
        .filter(action -> action.subject() == kind && visit.may(action.access()))
        .map(action -> new Offer(action, order, subject))
        .filter(Offer::possible)
        .toList();
  }

  public boolean possible() {
    return action.subjectsIn(order).contains(subject);
  }

  /** Its form, which is told the revision that the linking page shows, and returns to that page. */
  public String link(Visit visit) {
    return Urls.of(
        action.path(),
        "id",
        order.orderId(),
        "subject",
        subject,
        "revision",
        action.asks(Field.REVISION) ? order.revision() : null,
        "back",
        visit.here());
  }

  /** The goods that it is about, or of which a person chooses some. */
  public List<Units> units() {
    Whereabouts goods = new Whereabouts(order);
    return switch (action) {
      case DISPATCH, CANCEL_LINES, ADDRESS -> goods.here();
      case RETURN -> goods.returnable();
      case PACK -> Whereabouts.in(subject, goods.unpacked());
      case DISPATCH_PARCEL, VOID -> parcel().map(ParcelView::lines).orElse(List.of());
      case RECEIVE, CANCEL_RETURN ->
          goods.located(change().map(ChangeView::lines).orElse(List.of()));
      case PAID, CHECK, REFUND, CANCEL, RETRY, SETTLE -> List.of();
    };
  }

  /** The money that it concerns, unless a person has yet to say how much. */
  OptionalLong amount() {
    return switch (action) {
      case REFUND, CANCEL_LINES, RETURN -> OptionalLong.empty();
      case PAID, CHECK -> OptionalLong.of(Amounts.asked(order));
      case CANCEL -> OptionalLong.of(Amounts.ofCancelling(order));
      case DISPATCH, DISPATCH_PARCEL -> OptionalLong.of(Amounts.uncharged(order));
      case RECEIVE, CANCEL_RETURN -> OptionalLong.of(announced());
      case RETRY, SETTLE -> OptionalLong.of(Amounts.behind(order, stuck()));
      case ADDRESS, PACK, VOID -> OptionalLong.of(0);
    };
  }

  /**
   * The most that a visitor may give back with it. A warehouse can only lower a return's amount.
   */
  public long most(Visit visit) {
    return (visit.may(Access.ASSIST) ? Amounts.left(order) : 0) + announced();
  }

  /** The steps that it moves on. A retry that names no part is of all that is stuck. */
  public List<OrderStep> stuck() {
    List<OrderStep> named =
        order.stuck().stream()
            .filter(step -> action.subject() == Subject.STUCK)
            .filter(step -> OrderAction.nameOf(step).equals(subject))
            .toList();
    return action == OrderAction.RETRY && named.stream().anyMatch(step -> step.part() == null)
        ? order.retryable()
        : named;
  }

  public Optional<ParcelView> parcel() {
    return order.parcels().stream()
        .filter(parcel -> action.subject() == Subject.PARCEL && parcel.id().equals(subject))
        .findFirst();
  }

  private Optional<ChangeView> change() {
    return Amounts.change(order, action.subject() == Subject.RETURN ? subject : null);
  }

  private long announced() {
    return change().map(ChangeView::amount).orElse(0L);
  }
}
