package dev.roundtrip.runtime.step.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.CancelRequested;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.RetryRequested;
import dev.roundtrip.avro.SettleRequested;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.avro.StepFailed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Label;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;

/** One step's dealings with an order of 5,000 yen and its parts, told as given, when, then. */
final class GivenOrder {
  static final Outcome OPEN = new Outcome.Open(Map.of(Context.SHIPMENT_ID, "shp"));
  static final Outcome DONE = new Outcome.Done(Map.of());
  static final Outcome UNDONE = new Outcome.Undone(Map.of());
  static final Outcome GONE = new Outcome.Irreversible(Map.of());
  static final Outcome REFUSED = new Outcome.Refused(Failure.REFUSED, "no");
  static final Outcome LOST = new Outcome.Unknown("timeout");
  static final int CHECKOUT = Run.CHECKOUT;

  final RunRules rules;
  final List<Event> events = new ArrayList<>();
  Runs runs;
  private final String step;
  private final Context context;
  private Instant now = Given.START;
  private int sequence = 10;

  private GivenOrder(String step, Context context) {
    boolean ships = step.equals(Route.SHIPPING);
    this.step = step;
    this.context = context;
    this.rules =
        new RunRules(
            step,
            new StepPolicy(
                GivenOrder::say,
                List.of(),
                Set.of(Context.SHIPMENT_ID),
                ships,
                ships,
                !ships,
                ships ? StepPolicy.Division.LABELS : StepPolicy.Division.AMOUNTS),
            Given.TIMING);
    hear(ships ? Route.PAYMENT : Route.INVENTORY, Signal.DONE, context, null, new StepDone());
  }

  private static Context placed() {
    return new Context(5000, "JPY", "main", Given.START, null, Map.of());
  }

  static GivenOrder charged() {
    return new GivenOrder(Route.PAYMENT, placed()).answer(CHECKOUT, OPEN, DONE).given();
  }

  static GivenOrder authorised() {
    return new GivenOrder(
            Route.PAYMENT, placed().under(Terms.of(Terms.Mode.CHARGE, Terms.Capture.DISPATCH)))
        .answer(CHECKOUT, OPEN, new Outcome.Authorised(Map.of(), Given.LAPSES_AT))
        .given();
  }

  static GivenOrder due() {
    return new GivenOrder(
            Route.PAYMENT, placed().under(Terms.of(Terms.Mode.ON_DELIVERY, Terms.Capture.CHECKOUT)))
        .given();
  }

  static GivenOrder labelled() {
    return new GivenOrder(Route.SHIPPING, placed()).answer(CHECKOUT, OPEN, DONE).given();
  }

  static GivenOrder labelledAtPacking() {
    return new GivenOrder(Route.SHIPPING, placed().labellingAtPacking())
        .then("shipping SKIPPED 5000");
  }

  /** What has been said so far is not the point. */
  GivenOrder given() {
    events.clear();
    return this;
  }

  /**
   * Each event since the last time: its series, its milestone or type, its amount and its trouble.
   */
  GivenOrder then(String... said) {
    assertThat(events).map(GivenOrder::told).containsExactly(said);
    assertThat(events)
        .filteredOn(event -> event.part() != null)
        .allMatch(event -> event.signal() == Signal.NOTE);
    return given();
  }

  GivenOrder thenCalls(int run, Operation... next) {
    assertThat(rules.nextCall(runs, runs.get(run), 0).stream()).containsExactly(next);
    return this;
  }

  Work work(int run) {
    return rules.workOf(runs, runs.get(run).progress());
  }

  GivenOrder refund(int number, long amount) {
    return hear(
        Route.ORDER,
        Signal.NOTE,
        context.forPart(new Part(number, "r" + number, Part.Kind.REFUND), amount),
        null,
        new RefundRequested("ann"));
  }

  GivenOrder pack(int number) {
    Label label =
        new Label(List.of(Line.of("MUG", 1)), null, null, null, Details.Revision.asPlaced(now));
    return onParcel(number, label.request());
  }

  GivenOrder onParcel(int number, SpecificRecord request) {
    return hear(
        Route.ORDER,
        Signal.NOTE,
        context.forPart(new Part(number, "" + number, Part.Kind.PARCEL), 0),
        null,
        request);
  }

  GivenOrder onCheckout(SpecificRecord request) {
    return hear(Route.ORDER, Signal.NOTE, context, null, request);
  }

  GivenOrder cancel() {
    return step.equals(Route.PAYMENT)
        ? hear(Route.SHIPPING, Signal.GAVE_UP, context, null, new StepFailed())
        : hear(Route.ORDER, Signal.GAVE_UP, context, null, new CancelRequested("ann"));
  }

  GivenOrder paymentFails() {
    return hear(Route.PAYMENT, Signal.GAVE_UP, context, null, new StepFailed());
  }

  GivenOrder retry(int run) {
    return ask(run, new RetryRequested("ann"));
  }

  GivenOrder settle(int run, String reference) {
    return ask(run, new SettleRequested("ann", reference, ""));
  }

  private GivenOrder ask(int run, SpecificRecord request) {
    Progress asked = runs.get(run).progress();
    return hear(Route.ORDER, Signal.NOTE, asked.context(), asked.lastEventOf(step), request);
  }

  /** Answers the run's next calls, which it must have. */
  GivenOrder answer(int run, Outcome... outcomes) {
    for (Outcome outcome : outcomes) {
      Operation call = rules.nextCall(runs, runs.get(run), 0).orElseThrow();
      take(rules.answered(runs, run, new CallResult(call, outcome, now), now));
    }
    return this;
  }

  /** Answers a review that was sent before the last thing that happened. */
  GivenOrder answerOldReview(int run, Outcome outcome) {
    return take(
        rules.answered(
            runs, run, new CallResult(Operation.REVIEW, outcome, now.minusMillis(1)), now));
  }

  GivenOrder prompt() {
    return take(rules.prompted(runs, now)).take(rules.review(runs, now));
  }

  GivenOrder timeUp(int run) {
    now = rules.dueAt(runs.get(run)).orElseThrow();
    return take(rules.tick(runs, run, now));
  }

  private GivenOrder hear(
      String from, Signal signal, Context about, String causeId, SpecificRecord body) {
    Event event =
        new Event(
            "o1",
            from,
            ++sequence,
            causeId,
            now,
            body.getSchema().getName(),
            signal,
            Standing.DONE,
            null,
            from.equals(Route.ORDER) ? step : null,
            Route.STANDARD,
            signal == Signal.GAVE_UP ? Failure.of(from, Failure.REFUSED) : null,
            about,
            body);
    return take(rules.hear(runs, event, now).orElseThrow());
  }

  private GivenOrder take(RunsDecision decision) {
    runs = decision.runs();
    events.addAll(decision.events());
    return this;
  }

  private static SpecificRecord say(Milestone milestone, Context context, String settlement) {
    return milestone == Milestone.UNDO_SETTLED
        ? new RefundSettled(settlement, context.amount())
        : new Refunded(milestone.name(), context.amount());
  }

  private static String told(Event event) {
    var body = event.body();
    var field = body.getSchema().getField("amount");
    long amount = field == null ? 0 : (long) body.get(field.pos());
    return event.series()
        + " "
        + (body instanceof Refunded milestone ? milestone.getRefundId() : event.type())
        + (amount == 0 ? "" : " " + amount)
        + (event.trouble() == null ? "" : " " + event.trouble());
  }
}
