package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.AddressChangeRequested;
import dev.roundtrip.avro.LinesCancelRequested;
import dev.roundtrip.avro.ParcelCheckRequested;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Admits refunds, cancellations of lines and new addresses. {@link Consequences} ends them. */
public final class ChangeRules {
  private ChangeRules() {}

  /** {@code details} is their latest revision, and is needed only with a reason. */
  public static OrderDecision refund(
      OrderStory story, Optional<Details> details, NewRefund asked, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    String reason = asked.reason();
    long amount = asked.amount();
    String content = Admission.content(story, Part.Kind.REFUND, amount, reason);
    Runnable refund =
        () -> {
          Part part = next.begin(asked.id(), Part.Kind.REFUND);
          next.put(Change.begun(part, content, Goods.NONE, amount, Change.Stage.MADE, now));
          OrderTransition request = next.paying(part, amount).by(by);
          if (reason != null) {
            request.note(DetailsRules.kept("reason"));
            next.revise(DetailsRules.withNote(story, details, part.number(), reason));
          }
          next.add(request.emit(new RefundRequested(by)));
        };
    return Admission.once(
        next,
        asked.id(),
        false,
        content,
        () -> next.unless(Admission.payable(next, amount, 0), refund));
  }

  /** With every line that is left, it cancels the whole order. */
  public static OrderDecision cancelLines(
      OrderStory story, String id, List<Units> lines, long amount, String by, Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Optional<Refusal> wrong = next.ordered().check("lines", lines);
    if (wrong.isPresent()) {
      return OrderDecision.refuse(story, wrong.get());
    }
    Parts parts = next.parts();
    Goods goods = next.ordered().goodsOf(lines);
    Goods uncancelled = next.ordered().everyLine().minus(parts.takenBy(Part.Kind.CANCELLATION));
    if (goods.equals(uncancelled) && parts.change(id).isEmpty()) {
      long left = Math.max(0, Balance.left(story));
      return amount == left || story.cause() != null || story.status() == Status.DISPATCHED
          ? OrderRules.cancel(story, by, now)
          : OrderDecision.refuse(
              story,
              Refusal.conflict(
                  "These are all the lines that are left, which cancels the whole order and gives back %d. Give that amount, or no body."
                      .formatted(left)));
    }
    String content = Admission.content(story, Part.Kind.CANCELLATION, goods, amount);
    return Admission.once(
        next,
        id,
        false,
        content,
        () ->
            next.unless(
                mayCancel(next, goods, amount),
                () -> {
                  Part part = next.begin(id, Part.Kind.CANCELLATION);
                  cancel(
                      next, Change.begun(part, content, goods, amount, Change.Stage.WAITING, now));
                }));
  }

  private static Optional<Refusal> mayCancel(PartTransition next, Goods goods, long amount) {
    Parts parts = next.parts();
    Goods here =
        Goods.sum(
            Stream.concat(
                Stream.of(parts.unpacked(next.ordered().everyLine())),
                parts.parcels(LabelState::here).map(parts::remainingIn)));
    return Refusal.when(
            next.story().status() == Status.DISPATCHED,
            "The order has been dispatched. Announce a return, or refund an amount.")
        .or(() -> Refusal.when(next.story().captureOpen(), OrderRules.BEING_CAPTURED))
        .or(() -> Admission.addressSettled(parts))
        .or(() -> next.ordered().within(goods, here, "that are neither cancelled nor gone"))
        .or(() -> Admission.payable(next, amount, 0));
  }

  /** Takes unpacked units first, and then those of the newest parcels. */
  private static void cancel(PartTransition next, Change change) {
    Parts before = next.parts();
    Goods packed = change.goods().minus(before.unpacked(next.ordered().everyLine()));
    next.put(change);
    next.add(
        next.about(change.part(), change.amount())
            .by(next.by())
            .emit(new LinesCancelRequested(next.ordered().avroOf(change.goods()), next.by())));
    List<Parcel> newestFirst = new ArrayList<>(before.parcels(LabelState::here).toList());
    Collections.reverse(newestFirst);
    List<Change.Wait> waits = new ArrayList<>();
    for (Parcel parcel : newestFirst) {
      Goods remaining = before.remainingIn(parcel);
      Goods taken = remaining.among(packed);
      if (!taken.none()) {
        packed = packed.minus(taken);
        int check = ask(next, parcel, taken.equals(remaining));
        waits.add(new Change.Wait(parcel.part().number(), taken, check));
      }
    }
    next.put(change.waitingFor(waits));
    Consequences.follow(next);
  }

  /** Finds out whether the parcel is still here. Gives the sequence of a check, or 0. */
  private static int ask(PartTransition next, Parcel parcel, boolean emptied) {
    LabelState label = parcel.label();
    if (label.voiding()) {
      return 0;
    }
    if (emptied) {
      ParcelRules.askToVoid(next, parcel);
      return 0;
    }
    if (label.own() || label.status() != ParcelStatus.READY) {
      return 0;
    }
    int check = next.story().nextSequence();
    next.add(next.about(parcel.part(), 0).to(Route.SHIPPING).emit(new ParcelCheckRequested()));
    return check;
  }

  /** {@code details} is their latest revision, unless they are erased. */
  public static OrderDecision changeAddress(
      OrderStory story,
      Optional<Details> details,
      String id,
      Order.Address to,
      String by,
      Instant now) {
    PartTransition next = new PartTransition(story, by, now);
    Parts parts = next.parts();
    String content = Admission.content(story, Part.Kind.ADDRESS, Admission.contentOf(story, to));
    Runnable change =
        () -> {
          Part part = next.begin(id, Part.Kind.ADDRESS);
          List<Parcel> here = parts.parcels(LabelState::here).toList();
          next.put(
              Change.begun(part, content, Goods.NONE, 0, Change.Stage.WAITING, now)
                  .waitingFor(here.stream().map(ChangeRules::relabelling).toList()));
          next.revise(DetailsRules.current(story, details).withAddress(part, to));
          next.add(
              next.about(part, 0)
                  .by(by)
                  .note(DetailsRules.kept("address"))
                  .emit(new AddressChangeRequested(by)));
          here.stream()
              .filter(parcel -> !parcel.label().voiding())
              .forEach(parcel -> ParcelRules.askToVoid(next, parcel));
          Consequences.follow(next);
        };
    return Admission.once(next, id, false, content, () -> next.unless(mayRedirect(next), change));
  }

  /** Only a label that was bought, and that nobody else has given up, is bought again. */
  private static Change.Wait relabelling(Parcel parcel) {
    boolean again = !parcel.label().own() && !parcel.label().voiding();
    return new Change.Wait(parcel.part().number(), again ? parcel.goods() : Goods.NONE, 0);
  }

  private static Optional<Refusal> mayRedirect(PartTransition next) {
    Parts parts = next.parts();
    return Admission.addressSettled(parts)
        .or(
            () ->
                Refusal.when(
                    !parts.waiting().isEmpty(),
                    "Some lines are being cancelled. Send this again once that change has ended."))
        .or(
            () ->
                Refusal.when(
                    next.toPack().none() && !parts.anyParcel(LabelState::here),
                    "The order has no goods that have yet to leave."))
        .or(
            () ->
                parts.parcels(LabelState::here).allMatch(each -> relabelling(each).goods().none())
                    ? Optional.empty()
                    : ParcelRules.termsKept(next));
  }
}
