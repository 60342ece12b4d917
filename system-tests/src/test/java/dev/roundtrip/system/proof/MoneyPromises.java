package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LinesCancelled;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.ReturnReceived;
import dev.roundtrip.avro.SurplusSettled;
import dev.roundtrip.runtime.step.PaymentStatement.Refund;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.system.proof.ModelBank.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What Roundtrip guarantees of an order's money through all of its life, by the bank's books. */
final class MoneyPromises {
  static final String AT_PROVIDER = Route.PAYMENT + '.' + Part.PROVIDER.number();

  private final Life life;
  private final ModelBank bank;
  private final Map<String, Event> last;

  /** What the order service has told payment to give back, by payment's series. */
  private final Map<String, Long> promised = new HashMap<>();

  /** What people say that they have paid out themselves. */
  private long settled;

  private long reduced;
  private boolean leaving;

  MoneyPromises(Life life) {
    this.life = life;
    this.bank = life.bank();
    this.last = life.log.lastOfEachSeries();
    for (Event event : life.log.events()) {
      if (event.is(RefundRequested.class)
          || event.is(LinesCancelled.class)
          || event.is(ReturnReceived.class)) {
        promised.put(event.context().seriesOf(Route.PAYMENT), event.context().amount());
      }
      leaving |= event.is(ParcelDispatched.class) || event.is(Dispatched.class);
      settled += event.body() instanceof SurplusSettled paid ? paid.getAmount() : 0;
    }
    promised.values().removeIf(amount -> amount == 0);
    for (Event event : last.values()) {
      settled += event.body() instanceof RefundSettled paid ? paid.getAmount() : 0;
      reduced += event.body() instanceof AmountReduced less ? less.getAmount() : 0;
    }
  }

  /** The order's amount, less all that has been promised back so far. */
  long owedByBuyer() {
    return life.order.amount() - promised.values().stream().mapToLong(amount -> amount).sum();
  }

  void always() {
    long ours = bank.refundsOf(Route.PAYMENT).size();
    // If a refund by hand has paid some of the whole refund and then fails, the rest is paid too.
    unless(ours <= 1 || life.meddled, "a refund is made twice");
    unless(
        ours == 0 || life.log.events().stream().anyMatch(MoneyPromises::undoesAll),
        "a good order is refunded");
    for (Map.Entry<String, Long> part : promised.entrySet()) {
      List<Refund> refunds = bank.refundsOf(part.getKey());
      ours += refunds.size();
      unless(refunds.size() <= 1, "a refund is made twice");
      for (Refund refund : refunds) {
        unless(refund.amount() == part.getValue(), "a refund is not for its part's amount");
        Event said = last.get(part.getKey());
        unless(
            said == null || said.standing() != Standing.CLOSED || said.is(Refunded.class),
            "money is both refunded and given back in another way");
      }
    }
    unless(
        ours == bank.unfailed().filter(refund -> !ModelBank.byHand(refund)).count(),
        "a refund is made that nobody asked for");
    // A part that was settled for less, because of a refund by hand, frees the rest.
    unless(owedByBuyer() >= 0 || life.meddled, "more is promised back than the order cost");
    unless(
        !leaving
            || bank.state() == State.TAKEN
            || reduced == life.order.amount()
            || life.checkout == WayToPay.ON_DELIVERY,
        "goods may leave before their money is captured");
  }

  private static boolean undoesAll(Event event) {
    return event.part() == null && event.cause() != null;
  }

  void atRest(OrderMoney shown) {
    long open = 0;
    // A refund that was made counts as open while the provider cannot be read, until a person asks.
    long unseen = 0;
    for (Map.Entry<String, Long> part : promised.entrySet()) {
      Event said = last.get(part.getKey());
      unless(said != null, "payment never answers a part");
      if (said.standing() == Standing.STUCK || waitsForDispute(said)) {
        open += part.getValue();
        unseen += bank.refundsOf(part.getKey()).isEmpty() ? 0 : part.getValue();
      } else {
        unless(givenBack(said, part.getValue()), "a part's money has not gone back");
      }
    }
    unless(bank.state() != State.AUTHORISED, "an authorisation is neither captured nor released");
    long charged = bank.statement().received();
    unless(
        bank.state() != State.TAKEN || charged == life.order.amount() - reduced,
        "the buyer is charged for more or less than was left of the order");
    if (life.log.stuck(Route.PAYMENT)) {
      return;
    }
    long refunded = bank.refunded() - unseen;
    // A refund by hand that leaves no room for an earlier settlement may count as that settlement.
    long room = Math.max(0, charged - refunded - bank.withheld() - open);
    long paidOut =
        life.meddled ? Math.min(settled, Math.max(room, shown.refunded() - refunded)) : settled;
    long kept = charged - refunded - paidOut - bank.withheld() - open;
    unless(
        !life.unwound() || kept <= 0 || life.log.stuck(AT_PROVIDER),
        "money is kept, and nobody is told");
    unless(kept >= 0 || life.meddled, "more goes back than was charged");
    boolean due = life.checkout == WayToPay.ON_DELIVERY && charged == 0 && !life.unwound();
    OrderMoney real =
        new OrderMoney(
            0,
            charged,
            refunded + paidOut,
            bank.withheld(),
            due ? life.order.amount() - reduced : 0);
    unless(shown.equals(real), "the view's money is " + shown + ", and the provider's " + real);
    long audited = life.log.books().kept();
    unless(
        audited == kept + open + bank.withheld(),
        "the audit's money differs from the provider's: " + audited);
  }

  private boolean waitsForDispute(Event said) {
    return said.standing() == Standing.UNDOING && life.log.stuck(AT_PROVIDER);
  }

  private boolean givenBack(Event said, long amount) {
    if (said.body() instanceof Refunded refunded) {
      return refunded.getAmount() == amount && !bank.refundsOf(said.series()).isEmpty();
    }
    if (said.body() instanceof RefundSettled paid) {
      return paid.getAmount() == amount || (paid.getAmount() < amount && life.meddled);
    }
    return said.body() instanceof AmountReduced less
        ? less.getAmount() == amount
        : said.is(NothingToRefund.class) && life.unwound();
  }
}
