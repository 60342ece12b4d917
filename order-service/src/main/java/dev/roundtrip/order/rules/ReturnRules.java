package dev.roundtrip.order.rules;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.ReturnAnnounced;
import dev.roundtrip.avro.ReturnCancelled;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Goods that come back. Money and stock move only when they are received. */
public final class ReturnRules {
  private ReturnRules() {}

  /**
   * Announces a return.
   *
   * @param details their latest revision; only an address needs it
   * @param from the request's address, which it has only with a label
   */
  public static OrderDecision announce(
      OrderStory story,
      Optional<Details> details,
      NewReturn asked,
      Order.@Nullable Address from,
      String by,
      Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Optional<Refusal> wrong = next.ordered().check("lines", asked.lines());
    if (wrong.isPresent()) {
      return OrderDecision.refuse(story, wrong.get());
    }
    Goods goods = next.ordered().goodsOf(asked.lines());
    long amount = asked.amount();
    boolean labelled = requireNonNullElse(asked.label(), false);
    String content =
        Admission.content(
            story, Part.Kind.RETURN, goods, amount, labelled, Admission.contentOf(story, from));
    Runnable announce =
        () -> {
          Part part = next.begin(asked.id(), Part.Kind.RETURN);
          Change change = Change.begun(part, content, goods, amount, Change.Stage.ANNOUNCED, now);
          next.put(labelled ? change.with(LabelState.REQUESTED) : change);
          OrderTransition announcement = next.about(part, amount).by(by);
          Integer address = ParcelRules.address(next);
          if (from != null) {
            announcement.note(DetailsRules.kept("address"));
            next.revise(DetailsRules.current(story, details).withAddress(part, from));
            address = part.number();
          }
          next.add(announcement.emit(new ReturnAnnounced(next.ordered().avroOf(goods), by)));
          if (labelled) {
            ParcelRules.requestLabel(next, part, goods, null, null, address);
          }
        };
    return Admission.once(
        next,
        asked.id(),
        labelled,
        content,
        () ->
            next.unless(
                next.ordered()
                    .within(goods, returnable(next), "that have left and are in no return")
                    .or(() -> Admission.affordable(story, amount, 0))
                    .or(() -> labelled ? mayLabel(next, goods, from) : Optional.empty()),
                announce));
  }

  private static Goods returnable(PartTransition next) {
    Parts parts = next.parts();
    Goods left =
        next.story().status() == Status.DISPATCHED
            ? next.ordered().shippable().minus(parts.takenBy(Part.Kind.CANCELLATION))
            : Goods.sum(parts.parcels(LabelState::left).map(Parcel::goods));
    return left.minus(parts.takenBy(Part.Kind.RETURN));
  }

  private static Optional<Refusal> mayLabel(
      PartTransition next, Goods goods, Order.@Nullable Address from) {
    return from == null && ParcelRules.addressErased(next)
        ? Optional.of(
            Refusal.invalid(
                "shippingAddress",
                "is missing, and a label needs it because the order's own has been erased"))
        : Admission.oneWarehouse(
            next, goods, "A label leads to one, so announce a return for each.");
  }

  public static OrderDecision receive(
      OrderStory story, String id, Receipt asked, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Change change = find(next, id);
    if (change == null) {
      return OrderDecision.refuse(story, Refusal.unknown("returnId", "return"));
    }
    List<Units> lines = asked.restock();
    Optional<Refusal> wrong = next.ordered().check("restock", requireNonNullElse(lines, List.of()));
    if (wrong.isPresent()) {
      return OrderDecision.refuse(story, wrong.get());
    }
    Goods restock = lines == null ? change.goods() : next.ordered().goodsOf(lines);
    long amount = requireNonNullElse(asked.amount(), change.amount());
    String receipt = Admission.content(story, restock, amount);
    if (change.stage() == Change.Stage.MADE && receipt.equals(change.outcome())) {
      return OrderDecision.nothing(story);
    }
    return next.unless(
        stillAnnounced(change)
            .or(() -> next.ordered().within(restock, change.goods(), "in this return"))
            .or(() -> Admission.payable(next, amount, change.amount())),
        () -> {
          next.put(change.made(amount, next.ordered().warehousesOf(restock), receipt, now));
          next.add(
              next.paying(change.part(), amount)
                  .by(by)
                  .emit(new ReturnReceived(next.ordered().avroOf(restock), by)));
        });
  }

  /** For a caller who may not grant refunds, and so may only lower the announced amount. */
  public static OrderDecision receiveWithinAnnounced(
      OrderStory story, String id, Receipt asked, String by, Instant now) {
    Change change = find(new PartTransition(story, by, now), id);
    if (change != null && requireNonNullElse(asked.amount(), 0L) > change.amount()) {
      return OrderDecision.refuse(
          story,
          new Refusal(
              Refusal.Kind.FORBIDDEN,
              "Only support or an operator may refund more than the return's %d. Nothing was changed."
                  .formatted(change.amount()),
              "amount"));
    }
    return receive(story, id, asked, by, now);
  }

  public static OrderDecision cancel(OrderStory story, String id, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Change change = find(next, id);
    if (change == null) {
      return OrderDecision.refuse(story, Refusal.unknown("returnId", "return"));
    }
    if (change.stage() == Change.Stage.CANCELLED) {
      return OrderDecision.nothing(story);
    }
    return next.unless(
        stillAnnounced(change),
        () -> {
          Change ended = change.ended(Change.Stage.CANCELLED, null, now);
          next.put(ended);
          next.add(next.about(change.part(), change.amount()).by(by).emit(new ReturnCancelled(by)));
          LabelState label = change.label();
          if (label != null && label.live()) {
            next.put(ended.with(label.askedToVoid()));
            next.add(
                next.about(change.part(), 0).by(by).to(Route.SHIPPING).emit(new VoidRequested(by)));
          }
        });
  }

  private static @Nullable Change find(PartTransition next, String id) {
    return next.parts().change(id).filter(change -> change.is(Part.Kind.RETURN)).orElse(null);
  }

  private static Optional<Refusal> stillAnnounced(Change change) {
    return Refusal.when(
        change.stage() != Change.Stage.ANNOUNCED,
        change.stage() == Change.Stage.CANCELLED
            ? "The return has been cancelled. Announce another."
            : "The return has been received already.");
  }
}
