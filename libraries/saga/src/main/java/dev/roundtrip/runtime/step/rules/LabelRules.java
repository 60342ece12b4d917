package dev.roundtrip.runtime.step.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.ParcelCheckFailed;
import dev.roundtrip.avro.ParcelCheckRequested;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.ParcelStillHere;
import dev.roundtrip.avro.VoidRequested;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Label;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parts that each have a label. The checkout's label is the first parcel's too: that part reports
 * its scans, and takes it over from the checkout when it is voided by itself.
 *
 * <p>The invariant: the checkout answers only when no parcel's label is live or in doubt.
 */
final class LabelRules implements PartRules {
  private static final Set<Phase> DEAD =
      EnumSet.of(Phase.UNDONE, Phase.WATCHING, Phase.CLOSED, Phase.SKIPPED);
  private static final Set<String> LAST_SCANS = Set.of(Facts.DELIVERED, Facts.RETURN_TO_SENDER);

  private final Timing timing;

  LabelRules(Timing timing) {
    this.timing = timing;
  }

  @Override
  public void hear(RunsTransition order, Part part, Event event) {
    int number = part.number();
    if (event.body() instanceof LabelRequested request) {
      if (!order.has(number)) {
        buy(order, part, event, Label.of(request));
      }
      return;
    }
    if (part.equals(Part.FIRST_PARCEL) && order.checkout().phase().stands()) {
      order.sharing(part, 0);
    }
    if (!order.has(number)) {
      return;
    }
    if (event.is(VoidRequested.class)) {
      voidLabel(order, number, event);
    } else if (event.is(ParcelCheckRequested.class)) {
      check(order, number, event);
    } else {
      order.pass(number, event);
    }
  }

  private static void buy(RunsTransition order, Part part, Event request, Label label) {
    order.put(order.begin(part, request.id()).buying(label));
    Progress checkout = order.checkout();
    if (!checkout.phase().stands() && checkout.phase() != Phase.SKIPPED) {
      // The order's failure has overtaken the request.
      order.change(part.number(), work -> work.close(checkout.cause()));
    }
  }

  private static void voidLabel(RunsTransition order, int number, Event request) {
    if (withCheckout(order.get(number))) {
      if (order.checkout().phase() != Phase.DONE) {
        return;
      }
      order.change(Run.CHECKOUT, work -> work.enter(Phase.SKIPPED));
    }
    order.change(number, work -> order.rules.givePartUp(work, request, true));
  }

  /** Whether it is the first parcel, and its label is still the checkout's to void. */
  private static boolean withCheckout(Run run) {
    return run.number() == Part.FIRST_PARCEL.number() && run.phase() == Phase.DONE;
  }

  /** A label that no longer stands needs no answer, because the end of its void is one. */
  private void check(RunsTransition order, int number, Event request) {
    Run run = order.get(number);
    if (run.phase().stands() && request.sequence() > requireNonNullElse(run.lastCheck(), 0)) {
      order.change(number, work -> work.causeId = request.id());
      Review.Check check = new Review.Check(request.sequence(), order.now.plus(timing.overdue()));
      order.put(order.get(number).checking(check, order.now));
    }
  }

  /** The review goes on, in case a prompt has asked for it too. */
  static void failOverdueCheck(RunsTransition order, int number) {
    Review review = order.get(number).review();
    Review.Check check = review == null ? null : review.check();
    if (check != null && !order.now.isBefore(check.deadline())) {
      order.put(order.get(number).reviewing(new Review(order.now, null)));
      order.change(number, work -> work.note(new ParcelCheckFailed(check.request()), null));
    }
  }

  @Override
  public void wholeGivenUp(RunsTransition order, Event event) {
    boolean refusable = event.step().equals(Route.ORDER);
    if (refusable && hasRefused(order.checkout())) {
      return;
    }
    for (Run parcel : parcels(order)) {
      order.change(parcel.number(), work -> order.rules.givePartUp(work, event, refusable));
    }
    if (order.checkout().phase() == Phase.SKIPPED) {
      order.change(Run.CHECKOUT, work -> work.withhold(event));
    } else {
      order.pass(Run.CHECKOUT, event);
    }
  }

  /** No cancellation is admitted after a refusal, so one that comes then is being read again. */
  private static boolean hasRefused(Progress checkout) {
    return checkout.phase() == Phase.SKIPPED && checkout.undoSoFar().refusable();
  }

  /**
   * A label is not reviewed while it is being voided, so one that has gone may have missed a scan.
   */
  @Override
  public void answered(RunsTransition order, int number, CallResult answer) {
    Phase before = order.get(number).phase();
    PartRules.super.answered(order, number, answer);
    Run run = order.get(number);
    if (number != Run.CHECKOUT && before != Phase.GONE && run.phase() == Phase.GONE) {
      order.put(run.reviewing(Review.renewing(run.review(), order.now)));
    }
  }

  @Override
  public void reconcile(RunsTransition order) {
    if (order.checkout().phase() != Phase.WITHHELD) {
      return;
    }
    List<Run> parcels = parcels(order);
    // Once the order stands again, a parcel whose void is still open could be dispatched.
    if (!parcels.stream()
        .allMatch(parcel -> parcel.phase() == Phase.GONE || DEAD.contains(parcel.phase()))) {
      return;
    }
    Optional<Run> gone =
        parcels.stream().filter(parcel -> parcel.phase() == Phase.GONE).findFirst();
    if (gone.isPresent()) {
      order.change(
          Run.CHECKOUT,
          work -> {
            work.causeId = gone.get().progress().lastEventOf(order.step);
            work.enter(Phase.SKIPPED);
            work.say(Milestone.CANCEL_REFUSED);
            work.cause = null;
            work.undo = work.undo.refusable(true);
          });
    } else {
      order.change(Run.CHECKOUT, work -> work.close(null));
    }
  }

  /** Those that a whole cancellation voids besides the checkout. */
  private static List<Run> parcels(RunsTransition order) {
    return order.parts().stream()
        .filter(run -> requireNonNull(run.progress().context().part()).kind() == Part.Kind.PARCEL)
        .filter(run -> !withCheckout(run))
        .toList();
  }

  @Override
  public List<Run> toReview(RunsTransition order) {
    boolean checkoutStands = order.checkout().phase().stands();
    if (checkoutStands) {
      order.sharing(Part.FIRST_PARCEL, 0);
    }
    return order.parts().stream()
        .filter(run -> run.phase().stands() && (checkoutStands || !withCheckout(run)))
        .filter(run -> run.scan() == null || !LAST_SCANS.contains(run.scan()))
        .toList();
  }

  @Override
  public void reviewed(
      RunsTransition order, int number, Outcome outcome, Review.@Nullable Check check) {
    Run run = order.get(number);
    if (outcome instanceof Outcome.Undone
        && run.phase() == Phase.DONE
        && (!withCheckout(run) || order.checkout().phase() == Phase.DONE)) {
      foundVoid(order, run);
      return;
    }
    String scan = scanAfter(outcome, run.scan());
    if (scan != null && (check != null || !scan.equals(run.scan()))) {
      order.put(run.scanned(scan));
      order.change(number, work -> work.note(new ParcelScanned(scan), null));
    } else if (check != null) {
      order.change(number, work -> work.note(new ParcelStillHere(check.request()), null));
    }
  }

  /** Somebody has voided it at the carrier, or a restore has forgotten that we did. */
  private static void foundVoid(RunsTransition order, Run run) {
    if (withCheckout(run)) {
      order.change(Run.CHECKOUT, work -> work.enter(Phase.SKIPPED));
    }
    order.change(
        run.number(),
        work -> {
          work.blame(work.failure(Failure.REFUSED, Standing.VOIDED_AT_PROVIDER));
          work.enter(Phase.UNDONE);
          work.say(Milestone.UNDONE);
        });
  }

  private static @Nullable String scanAfter(Outcome outcome, @Nullable String before) {
    if (outcome instanceof Outcome.Found found && found.facts().scan() != null) {
      return found.facts().scan();
    }
    return before == null && outcome instanceof Outcome.Irreversible ? Facts.IN_TRANSIT : before;
  }
}
