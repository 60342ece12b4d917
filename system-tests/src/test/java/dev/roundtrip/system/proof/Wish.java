package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.World.START;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.avro.CaptureRequested;
import dev.roundtrip.order.rules.ChangeRules;
import dev.roundtrip.order.rules.DispatchRules;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.ParcelRules;
import dev.roundtrip.order.rules.ReturnRules;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelBank.State;
import dev.roundtrip.system.proof.Move.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A deed that somebody means to do, once it is possible. Like any caller, they choose by the view.
 *
 * @param pick decides the id, the amount, and which line or parcel
 */
record Wish(Deed deed, int pick) {
  private static final String BY = "clerk";
  private static final List<Integer> FIFTHS = List.of(2, 1, 3, 0, 5, 1, 1);
  private static final List<Integer> FIFTHS_BY_HAND = List.of(4, 2, 1, 5);
  private static final Order.Address ELSEWHERE =
      new Order.Address("A", "1-1", null, "Kyoto", null, "600-0000", "JP", null);

  void addMove(Life life, String actor, List<Move<Life>> moves) {
    if (deed.actor.equals(actor)) {
      effect(life).ifPresent(it -> moves.add(new Move<>(Kind.CHOICE, actor, it, "gets", this)));
    }
  }

  Optional<Consumer<Life>> effect(Life life) {
    if (deed.actor.equals(Route.ORDER)) {
      return decision(life, life.view())
          .filter(decision -> !decision.events().isEmpty())
          .map(decision -> it -> accept(it, decision));
    }
    return atProvider(life).map(books -> it -> book(it, books));
  }

  private void accept(Life life, OrderDecision decision) {
    life.commit(decision);
    // A dispatch that has only begun the capture is sent again.
    if (!decision.events().get(0).is(CaptureRequested.class)) {
      fulfil(life);
    }
  }

  private void book(Life life, ProviderBooks books) {
    life.change(deed.actor).book(books, true);
    life.meddled |= deed == Deed.REFUND_BY_HAND || deed == Deed.DISPUTE;
    fulfil(life);
  }

  private void fulfil(Life life) {
    life.wishes = new ArrayList<>(life.wishes);
    life.wishes.remove(this);
  }

  private Optional<OrderDecision> decision(Life life, OrderView view) {
    OrderStory story = life.story;
    Optional<Details> details = Optional.of(life.details);
    String id = deed.name() + pick;
    long amount = life.order.amount() * choose(FIFTHS).orElseThrow() / 5;
    long revision = view.revision();
    return switch (deed) {
      case REFUND ->
          Optional.of(new NewRefund(id, Math.max(1, amount), null))
              .map(asked -> ChangeRules.refund(story, details, asked, BY, START));
      case CANCEL_A_UNIT, CANCEL_A_LINE ->
          choose(life.order.lines())
              .map(line -> deed == Deed.CANCEL_A_UNIT ? one(line) : stillHere(view, line))
              .filter(units -> units.quantity() > 0)
              .map(units -> ChangeRules.cancelLines(story, id, List.of(units), amount, BY, START));
      case PACK, PACK_WITH_OWN_LABEL ->
          choose(view.unpacked())
              .map(units -> ParcelRules.pack(story, parcel(id, units), BY, START));
      case VOID ->
          choose(parcels(view, ParcelStatus.LABELLING, ParcelStatus.READY))
              .map(parcel -> ParcelRules.voidLabel(story, parcel.id(), null, BY, START));
      case DISPATCH_A_PARCEL ->
          choose(parcels(view, ParcelStatus.READY))
              .map(parcel -> life.rules.dispatchParcel(story, parcel.id(), revision));
      case DISPATCH_ALL ->
          Optional.of(DispatchRules.dispatch(story, new Dispatch(revision, null, null), BY, START));
      case CHANGE_ADDRESS ->
          Optional.of(ChangeRules.changeAddress(story, details, id, ELSEWHERE, BY, START));
      case ANNOUNCE_RETURN ->
          choose(life.order.lines())
              .map(line -> new NewReturn(id, List.of(one(line)), amount, pick % 3 == 0, null))
              .map(asked -> ReturnRules.announce(story, details, asked, null, BY, START));
      case RECEIVE_RETURN ->
          announced(view).map(it -> ReturnRules.receive(story, it.id(), receipt(it), BY, START));
      case CANCEL_RETURN ->
          announced(view).map(it -> ReturnRules.cancel(story, it.id(), BY, START));
      case CANCEL_ALL -> Optional.of(life.rules.cancel(story, START));
      case RECORD_PAYMENT -> Optional.of(life.rules.recordPayment(story, START));
      default -> throw new IllegalArgumentException(deed + " is not for the order service");
    };
  }

  private Optional<? extends ProviderBooks> atProvider(Life life) {
    Optional<ModelBank> bank = Optional.of(life.bank()).filter(any -> !life.checkout.manual());
    return switch (deed) {
      case PAY ->
          bank.filter(it -> it.state() == State.OPEN && life.story.awaitsBuyer())
              .map(it -> it.paid(life.story.context()));
      case REFUND_BY_HAND ->
          bank.flatMap(
              it ->
                  it.refundedByHand(
                      life.order.amount() * choose(FIFTHS_BY_HAND).orElseThrow() / 5));
      case DISPUTE -> bank.flatMap(ModelBank::disputed);
      case SCAN -> scan(life, carried(life.view()));
      case LET_SLIP -> scan(life, parcels(life.view(), ParcelStatus.READY).stream());
      default -> throw new IllegalArgumentException(deed + " is not for a provider");
    };
  }

  private static Stream<ParcelView> carried(OrderView view) {
    return Stream.concat(
        parcels(view, ParcelStatus.DISPATCHED).stream(),
        view.changes().stream().map(ChangeView::label).filter(Objects::nonNull));
  }

  private Optional<ModelCarrier> scan(Life life, Stream<ParcelView> parcels) {
    return choose(
        parcels
            .filter(parcel -> parcel.trackingCode() != null && parcel.shipmentId() != null)
            .flatMap(parcel -> life.carrier().scanned(parcel.shipmentId()).stream())
            .toList());
  }

  private NewParcel parcel(String id, Units unpacked) {
    long quantity = pick % 3 == 2 ? unpacked.quantity() : 1;
    List<Units> lines = List.of(new Units(unpacked.sku(), quantity, unpacked.warehouse()));
    return deed == Deed.PACK
        ? NewParcel.of(id, lines)
        : new NewParcel(id, lines, null, null, "Own", "own-" + pick);
  }

  /** Now and then the goods are damaged, and less is given back. */
  private Receipt receipt(ChangeView announced) {
    return pick % 4 == 3 ? new Receipt(List.of(), announced.amount() / 2) : Receipt.AS_ANNOUNCED;
  }

  private Optional<ChangeView> announced(OrderView view) {
    return choose(
        view.changes().stream().filter(it -> it.status() == ChangeStatus.ANNOUNCED).toList());
  }

  private static List<ParcelView> parcels(OrderView view, ParcelStatus... statuses) {
    return view.parcels().stream().filter(it -> List.of(statuses).contains(it.status())).toList();
  }

  private static Units one(Line line) {
    return new Units(line.sku(), 1, line.warehouse());
  }

  private static Units stillHere(OrderView view, Line line) {
    long units =
        Stream.concat(
                view.unpacked().stream(),
                parcels(view, ParcelStatus.LABELLING, ParcelStatus.READY).stream()
                    .flatMap(parcel -> parcel.lines().stream()))
            .filter(each -> each.sku().equals(line.sku()))
            .mapToLong(Units::quantity)
            .sum();
    return new Units(line.sku(), units, line.warehouse());
  }

  private <T> Optional<T> choose(List<T> choices) {
    return choices.isEmpty() ? Optional.empty() : Optional.of(choices.get(pick % choices.size()));
  }

  @Override
  public String toString() {
    return deed + "(" + pick + ")";
  }
}
