package dev.roundtrip.order.rules;

import dev.roundtrip.avro.AddressChanged;
import dev.roundtrip.avro.ChangeFailed;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.List;

/**
 * What follows by itself from where an order's parcels stand: changes that waited for them end, and
 * those that the carrier has are dispatched.
 */
final class Consequences {
  private Consequences() {}

  static OrderDecision of(OrderStory story, Instant now) {
    PartTransition next = new PartTransition(story, Route.SHIPPING, now);
    follow(next);
    return next.done();
  }

  static void follow(PartTransition next) {
    if (!next.story().status().sold()) {
      failWaiting(next);
      return;
    }
    int before = next.story().nextSequence();
    for (Change change : next.parts().waiting()) {
      if (change.is(Part.Kind.ADDRESS)) {
        endAddress(next, change);
      } else {
        endCancellation(next, change);
      }
    }
    List<Parcel> gone = next.parts().parcels(label -> label.live() && label.gone()).toList();
    if (!gone.isEmpty() && DispatchRules.paid(next)) {
      gone.forEach(parcel -> DispatchRules.send(next, parcel, Route.SHIPPING));
    }
    if (next.story().nextSequence() > before) {
      DispatchRules.finishIfAllLeft(next, next.by());
    }
  }

  /** The whole order is being undone, which overtakes them. */
  static void failWaiting(PartTransition next) {
    next.parts().waiting().forEach(change -> fail(next, change, Failure.CANCELLED));
  }

  private static void endCancellation(PartTransition next, Change change) {
    boolean open = false;
    for (Change.Wait wait : change.waits()) {
      LabelState label = parcelOf(next, wait).label();
      boolean answered =
          !label.live()
              || (wait.check() == 0
                  ? !label.voiding()
                  : label.checks().stillHere() >= wait.check());
      if (label.gone()) {
        fail(next, change, Failure.PARCEL_GONE);
        return;
      }
      if (!answered && wait.check() != 0 && label.checks().failed() >= wait.check()) {
        fail(next, change, Failure.TIMED_OUT);
        return;
      }
      open |= !answered;
    }
    if (open) {
      return;
    }
    for (Change.Wait wait : change.waits()) {
      Parcel parcel = parcelOf(next, wait);
      // One that is being voided may yet turn out to have gone, with what is left in it.
      if (parcel.label().live()) {
        next.put(parcel.without(wait.goods()));
      }
    }
    Goods goods = change.goods();
    next.put(change.made(change.amount(), next.ordered().warehousesOf(goods), null, next.now()));
    next.add(
        next.paying(change.part(), change.amount())
            .emit(new LinesCancelled(next.ordered().avroOf(goods))));
  }

  private static void endAddress(PartTransition next, Change change) {
    if (change.waits().stream().anyMatch(wait -> parcelOf(next, wait).label().voiding())) {
      return;
    }
    if (next.toPack().none()) {
      fail(next, change, Failure.PARCEL_GONE);
      return;
    }
    next.put(change.made(0, List.of(), null, next.now()));
    next.add(next.about(change.part(), 0).emit(new AddressChanged()));
    for (Change.Wait wait : change.waits()) {
      Parcel old = parcelOf(next, wait);
      if (!wait.goods().none() && !old.label().gone()) {
        ParcelRules.add(
            next,
            new Parcel(
                next.begin(old.part().id(), Part.Kind.PARCEL),
                old.content(),
                wait.goods(),
                old.size(),
                old.service(),
                LabelState.REQUESTED));
      }
    }
  }

  private static void fail(PartTransition next, Change change, String reason) {
    next.put(change.ended(Change.Stage.FAILED, reason, next.now()));
    next.add(next.about(change.part(), change.amount()).emit(new ChangeFailed(reason)));
  }

  private static Parcel parcelOf(PartTransition next, Change.Wait wait) {
    return next.parts().parcel(wait.parcel()).orElseThrow();
  }
}
