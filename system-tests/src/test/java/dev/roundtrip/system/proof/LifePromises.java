package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.system.proof.ModelBank.State;
import java.util.List;
import java.util.Objects;

/** What Roundtrip guarantees of an order that has parts. */
final class LifePromises {
  private LifePromises() {}

  /** After every move. */
  static void always(Life life) {
    new MoneyPromises(life).always();
    new UnitPromises(life).always();
    ParcelPromises.always(life);
    // Only a cancellation, or the end of its authorisation, can undo a completed order.
    unless(
        life.story.cause() == null
            || !Promises.told(life.story, "OrderCompleted")
            || Promises.told(life.story, "CancelRequested")
            || life.bank().state() == State.BARRED,
        "a part has failed its order");
  }

  /** The audit finds fault only with what a person has been told of. */
  static void audited(Life life) {
    for (Finding finding : life.log.books().findings()) {
      boolean told =
          switch (finding.kind()) {
            case CHARGE_WITHOUT_SHIPMENT_OR_REFUND, SHORT_REFUND -> !stuck(life).isEmpty();
            case SHIPMENT_WITHOUT_PAYMENT ->
                !stuck(life).isEmpty() || (leftUnasked(life) && life.bank().state() != State.TAKEN);
            // A refund by hand may be told before the failure of the refund that it replaces.
            case EXCESS_REFUND -> life.meddled && life.bank().hasFailedRefund();
            default -> false;
          };
      unless(told, "the audit finds " + finding.kind() + ": " + finding.detail());
    }
  }

  private static boolean leftUnasked(Life life) {
    return !life.carrier().scans().isEmpty();
  }

  /** A service that reads its topics again from the start changes nothing and says nothing. */
  static void actsOnce(Life life, String reader) {
    Life after = life.afterRereading(reader);
    unless(
        after.log == life.log
            && after.story.equals(life.story)
            && after.holds.equals(life.holds)
            && after.depot.equals(life.depot)
            && Objects.equals(after.payment.state, life.payment.state)
            && Objects.equals(after.shipping.state, life.shipping.state),
        "an event that is read again acts again");
  }

  /** Once nothing more is due to happen. */
  static void atRest(Life life) {
    OrderView view = life.view();
    List<Event> stuck = stuck(life);
    unless(life.story.early().isEmpty(), "an event is missing from the order's story");
    unless(
        view.attention().stream()
                .map(OrderStep::step)
                .sorted()
                .toList()
                .equals(stuck.stream().map(Event::step).sorted().toList())
            && view.needsAttention() == !stuck.isEmpty(),
        "the attention list is wrong: " + view.attention());
    // Only a label that could not be voided may hold an order up, and a dispute a change too.
    boolean heldUp = stuck.stream().anyMatch(event -> event.step().equals(Route.SHIPPING));
    Status status = life.story.status();
    unless(
        status != Status.PENDING && (status != Status.COMPENSATING || heldUp),
        "the order is stuck");
    unless(
        heldUp
            || life.log.stuck(MoneyPromises.AT_PROVIDER)
            || view.changes().stream().noneMatch(it -> it.status() == ChangeStatus.WORKING),
        "a change is under way for ever");
    new MoneyPromises(life).atRest(view.money());
    new UnitPromises(life).atRest(view);
    ParcelPromises.atRest(life, view);
  }

  private static List<Event> stuck(Life life) {
    return life.log.lastOfEachSeries().values().stream()
        .filter(event -> event.standing() == Standing.STUCK)
        .toList();
  }
}
