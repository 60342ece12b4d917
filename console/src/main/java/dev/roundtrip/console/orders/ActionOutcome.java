package dev.roundtrip.console.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeKind;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.console.remote.ServiceException;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What has come of an action so far. It is read from the order and its events, and never from what
 * was asked, so it can be read again for as long as it is shown.
 *
 * @param subject the offer's, or the id of the parcel or change that the action began
 */
public record ActionOutcome(
    OrderAction action, String subject, OrderView order, List<EventView> events) {
  /** As the name of a part. */
  private static final String CHECKOUT = "";

  private enum Stage {
    DONE(Tone.GOOD),
    BUSY(Tone.BUSY),
    STUCK(Tone.WARN),
    FAILED(Tone.BAD);

    private final Tone tone;

    Stage(Tone tone) {
      this.tone = tone;
    }
  }

  public static void addTo(Site site) {
    for (OrderAction action : OrderAction.values()) {
      site.notice(
          pathOf(action),
          action.access(),
          visit ->
              Optional.of(
                  read(visit, action, visit.input().id("id"), visit.input().raw("subject"))));
    }
  }

  private static String pathOf(OrderAction action) {
    return action.path() + "/outcome";
  }

  /** For an action that has just been accepted, and whose form gave that id to what it begins. */
  static Notice after(Visit visit, Offer offer, String begun) {
    OrderAction action = offer.action();
    String orderId = offer.order().orderId();
    String subject =
        switch (action) {
          case REFUND, CANCEL_LINES, ADDRESS, RETURN, PACK -> begun;
          default -> offer.subject();
        };
    String source = Urls.of(pathOf(action), "id", orderId, "subject", subject);
    try {
      return read(visit, action, orderId, subject).following(source);
    } catch (ServiceException unread) {
      return Notice.of(Tone.BUSY, visit.words().say("outcome.unread")).following(source);
    }
  }

  private static Notice read(Visit visit, OrderAction action, String orderId, String subject) {
    // The events come second, so that they hold all that the view tells of.
    OrderView order = OrderPage.find(visit.services(), orderId);
    List<EventView> events = visit.services().orders().timeline(orderId).get().events();
    boolean everyLine = action == OrderAction.CANCEL_LINES && order.change(subject).isEmpty();
    return (everyLine
            ? new ActionOutcome(OrderAction.CANCEL, CHECKOUT, order, events)
            : new ActionOutcome(action, subject, order, events))
        .say(visit.words());
  }

  Notice say(Words words) {
    List<OrderStep> stuck = stuck();
    Stage stage = stage();
    if (stage == Stage.BUSY && !stuck.isEmpty()) {
      stage = Stage.STUCK;
    }
    String name = stage.name().toLowerCase(Locale.ROOT);
    String own = "order." + action.key() + "." + name;
    List<String> sentences =
        new ArrayList<>(List.of(words.say(words.has(own) ? own : "outcome." + name)));
    order
        .change(part())
        .map(ChangeView::reason)
        .ifPresent(reason -> sentences.add(words.name("change.reason", reason)));
    if (stage != Stage.FAILED) {
      parts().forEach(part -> moved(words, part).forEach(sentences::add));
      stuck.forEach(step -> sentences.add(Explanation.outstanding(words, step)));
    }
    return Notice.of(
        stage == Stage.DONE && !stuck.isEmpty() ? Tone.WARN : stage.tone,
        words.sentences(sentences.stream().distinct().toList()));
  }

  private Stage stage() {
    return switch (action) {
      // The order service accepts these only once they have happened.
      case PAID, DISPATCH, DISPATCH_PARCEL, RETURN, CANCEL_RETURN -> Stage.DONE;
      case CHECK ->
          order.reason() != null
              ? Stage.FAILED
              : order.awaiting() == null ? Stage.DONE : Stage.BUSY;
      case CANCEL -> unwinding();
      case REFUND, CANCEL_LINES, ADDRESS, RECEIVE ->
          order.change(subject).map(ActionOutcome::stageOf).orElse(Stage.BUSY);
      case PACK ->
          switch (parcelStatus()) {
            case LABELLING -> Stage.BUSY;
            case FAILED -> Stage.FAILED;
            case READY, DISPATCHED, DELIVERED, VOIDED -> Stage.DONE;
          };
      case VOID ->
          switch (parcelStatus()) {
            case LABELLING, READY -> Stage.BUSY;
            case DISPATCHED, DELIVERED -> Stage.FAILED;
            case VOIDED, FAILED -> Stage.DONE;
          };
      case RETRY, SETTLE -> repair();
    };
  }

  private Stage unwinding() {
    if (order.cancelRefused() || order.reason() == null) {
      return Stage.FAILED;
    }
    return order.status() == OrderStatus.COMPENSATING || !order.outstanding().isEmpty()
        ? Stage.BUSY
        : Stage.DONE;
  }

  private static Stage stageOf(ChangeView change) {
    return switch (change.status()) {
      case ANNOUNCED, WORKING, STUCK -> Stage.BUSY;
      case DONE -> Stage.DONE;
      case FAILED, CANCELLED -> Stage.FAILED;
    };
  }

  /** A repair is over once its step has answered, and all that waited for that has ended too. */
  private Stage repair() {
    String step = subject.split("/", 2)[0];
    EventView latest =
        last(part(), event -> event.step().equals(step) || step.equals(event.addressedTo()))
            .orElse(null);
    if (latest != null && latest.type().equals("CancelRefused")) {
      return Stage.FAILED;
    }
    boolean answered =
        latest != null
            && latest.step().equals(step)
            && (latest.standing() == StepStanding.CLOSED || latest.standing() == StepStanding.DONE);
    boolean othersWait =
        (order.reason() != null && unwinding() == Stage.BUSY)
            || parts()
                .flatMap(part -> order.change(part).stream())
                .anyMatch(
                    change ->
                        stageOf(change) == Stage.BUSY && change.kind() == ChangeKind.CANCELLATION);
    return answered && !othersWait ? Stage.DONE : Stage.BUSY;
  }

  private ParcelStatus parcelStatus() {
    return order.parcel(subject).map(ParcelView::status).orElse(ParcelStatus.LABELLING);
  }

  /** The part that was acted on. */
  private String part() {
    return action.subject() == OrderAction.Subject.STUCK
        ? requireNonNullElse(ActionForm.stuckPart(subject), CHECKOUT)
        : subject;
  }

  /**
   * With those whose money a repair lets go on: the checkout, or a cancellation that emptied it.
   */
  private Stream<String> parts() {
    if (action.subject() != OrderAction.Subject.STUCK) {
      return Stream.of(part());
    }
    Stream<String> emptiedBy =
        last(part(), event -> event.type().equals("VoidRequested")).stream()
            .flatMap(
                request -> events.stream().filter(event -> event.id().equals(request.causeId())))
            .filter(cause -> cause.type().equals("LinesCancelRequested"))
            .map(ActionOutcome::partOf);
    return Stream.of(
            Stream.of(part()),
            emptiedBy,
            order.reason() == null ? Stream.<String>empty() : Stream.of(CHECKOUT))
        .flatMap(some -> some)
        .distinct();
  }

  /** What waits for a person, and holds this up. Anything can hold up the order's own undoing. */
  private List<OrderStep> stuck() {
    List<String> awaited =
        parts()
            .flatMap(
                part ->
                    Stream.concat(
                        Stream.of(part),
                        order.change(part).stream().flatMap(change -> change.waitsFor().stream())))
            .toList();
    return order.stuck().stream()
        .filter(
            step ->
                (order.reason() != null && awaited.contains(CHECKOUT))
                    || awaited.contains(requireNonNullElse(step.part(), CHECKOUT)))
        .toList();
  }

  /** Payment's and inventory's last words on the part, if they moved money or stock. */
  private Stream<String> moved(Words words, String part) {
    return Stream.of(Route.PAYMENT, Route.INVENTORY)
        .flatMap(step -> last(part, event -> event.step().equals(step)).stream())
        .filter(event -> words.has("outcome." + event.type()))
        .map(
            event ->
                words.say(
                    "outcome." + event.type(),
                    words.money(
                        requireNonNullElse(event.amount(), order.amount()), order.currency())));
  }

  private Optional<EventView> last(String part, Predicate<EventView> wanted) {
    return events.stream()
        .filter(event -> partOf(event).equals(part))
        .filter(wanted)
        .reduce((earlier, later) -> later);
  }

  private static String partOf(EventView event) {
    return requireNonNullElse(event.part(), CHECKOUT);
  }
}
