package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Deed.ANNOUNCE_RETURN;
import static dev.roundtrip.system.proof.Deed.DISPATCH_A_PARCEL;
import static dev.roundtrip.system.proof.Deed.PACK;

import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Order.Labelling;
import dev.roundtrip.system.proof.Depot.Place;
import java.util.List;
import java.util.Optional;

/** Where a completed order of two mugs and a pot stands when a search of its parts begins. */
enum Stage {
  /** All of it is in the parcel of the checkout's label. */
  LABELLED(WayToPay.CHARGE, Labelling.CHECKOUT, null),
  /** One mug is in a parcel, and the money is only authorised. */
  AUTHORISED(WayToPay.CHARGE_AT_DISPATCH, Labelling.PACKING, null, PACK),
  /** The pot lies in another warehouse, and each mug is in a parcel. */
  SPLIT(WayToPay.CHARGE, Labelling.PACKING, "osaka", PACK, PACK),
  /** One mug has left, and has a label to come back on. The other is in a parcel. */
  RETURNING(
      WayToPay.CHARGE, Labelling.PACKING, null, PACK, DISPATCH_A_PARCEL, PACK, ANNOUNCE_RETURN);

  /** Picks as 0 does, and gives other ids than those of a search. */
  private static final int LIKE_ZERO = 420;

  private final WayToPay checkout;
  private final Labelling labelling;
  private final String potsWarehouse;

  @SuppressWarnings("ImmutableEnumChecker") // It is a List.of.
  private final List<Deed> past;

  Stage(WayToPay checkout, Labelling labelling, String potsWarehouse, Deed... past) {
    this.checkout = checkout;
    this.labelling = labelling;
    this.potsWarehouse = potsWarehouse;
    this.past = List.of(past);
  }

  Life reach(Rules rules) {
    List<Line> lines = List.of(Line.of("mug", 2), new Line("pot", 1, true, potsWarehouse));
    Order order = checkout.order("o", lines, 5000, labelling);
    Depot depot = Depot.EMPTY;
    for (Line line : lines) {
      depot = depot.counted(new Place(line.warehouseOr(order.warehouse()), line.sku()), 3);
    }
    Life life = new Life(rules, order, checkout, depot);
    workOff(life);
    for (int at = 0; at < past.size(); at++) {
      new Wish(past.get(at), (at + 1) * LIKE_ZERO).effect(life).orElseThrow().accept(life);
      workOff(life);
    }
    return life;
  }

  private static void workOff(Life life) {
    for (var next = promptMove(life); next.isPresent(); next = promptMove(life)) {
      next.get().effect().accept(life);
    }
  }

  private static Optional<Move<Life>> promptMove(Life life) {
    return life.moves().stream().filter(it -> it.kind() == Move.Kind.DUE && !it.slow()).findFirst();
  }
}
