package dev.roundtrip.order.rules;

import static dev.roundtrip.order.rules.Sale.mugs;
import static dev.roundtrip.schemas.Standing.CLOSED;
import static dev.roundtrip.schemas.Standing.DONE;
import static dev.roundtrip.schemas.Standing.STUCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.avro.AmountReduced;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ShipmentCancelFailed;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import org.junit.jupiter.api.Test;

class ParcelRulesTest {
  private final Sale sale = Sale.unpacked();

  @Test
  void anOrderThatShipsWholeStoresNoParts() {
    Sale plain = Sale.labelled();

    assertThat(plain.dispatch("1", 1)).isEqualTo("Dispatched");
    assertThat(plain.story.parts()).isNull();
    assertThat(plain.view().parcels().get(0).status()).isEqualTo(ParcelStatus.DISPATCHED);
  }

  @Test
  void aRefusedLabelPutsItsLinesBack() {
    assertThat(sale.pack("a", 3)).isEqualTo("ParcelPacked:a LabelRequested:a");
    assertThat(sale.pack("b", 2)).contains("has 1 unpacked");
    assertThat(sale.dispatch("a", 1)).contains("LABELLING");

    sale.shipping("a", CLOSED, new ShippingFailed());

    assertThat(sale.view().unpacked()).isEqualTo(mugs(4));
    assertThat(sale.erase()).contains("no label yet");
  }

  @Test
  void aDispatchOfTheRestPacksItAsTheShopsOwn() {
    sale.packAndLabel("a", 1);

    assertThat(sale.dispatch(1))
        .isEqualTo("ParcelPacked:rest ParcelDispatched:a ParcelDispatched:rest Dispatched");
    assertThat(sale.dispatch("a", 9)).isEmpty();
    sale.shipping("a", DONE, new ParcelScanned("delivered"));
    assertThat(sale.webhooks).containsExactly(Webhook.Type.CHANGED, Webhook.Type.DELIVERED);
  }

  @Test
  void evenAParcelThatHasGoneWaitsForTheCapture() {
    Sale secured = new Sale(Terms.Capture.DISPATCH, Order.Labelling.PACKING);
    secured.packAndLabel("a", 1);
    secured.refund("r", 1000);
    secured.payment("r", CLOSED, null, new AmountReduced(1000L));
    assertThat(secured.view().money().authorised()).isEqualTo(4000);

    assertThat(secured.shipping("a", DONE, new ParcelScanned("in_transit")))
        .isEqualTo("CaptureRequested");
    assertThat(secured.payment(null, DONE, null, new Charged("pi", 4000L)))
        .isEqualTo("ParcelDispatched:a");
    assertThat(secured.view().money()).isEqualTo(new OrderMoney(0, 4000, 0, 0, 0));
  }

  @Test
  void aCancellationThatMeetsAGoneParcelLeavesTheOrderStandingAndNotCompletedTwice() {
    sale.packAndLabel("a", 1);
    sale.packAndLabel("b", 3);
    sale.cancel();
    assertThat(sale.shipping("a", DONE, new CancelRefused())).isEmpty();
    sale.shipping("b", CLOSED, new ShipmentCancelled());

    assertThat(sale.shipping(null, DONE, new CancelRefused())).isEqualTo("ParcelDispatched:a");

    assertThat(sale.webhooks).contains(Webhook.Type.NEEDS_ATTENTION);
    assertThat(sale.webhooks).doesNotContain(Webhook.Type.COMPLETED);
    assertThat(sale.story.status()).isEqualTo(Status.COMPLETED);
    assertThat(sale.view().unpacked()).isEqualTo(mugs(3));
    assertThat(sale.cancel()).contains("A parcel has left");
  }

  @Test
  void aVoidThatTheCheckoutsOwnHasOvertakenEndsWithIt() {
    Sale plain = Sale.labelled();
    plain.take(ParcelRules.voidLabel(plain.story, "1", null, "ann", Sale.NOW));
    assertThat(plain.story.partWork()).hasSize(1);

    plain.shipping(null, CLOSED, new ShipmentCancelled());

    assertThat(plain.story.partWork()).isEmpty();
  }

  @Test
  void aStuckVoidAsksForAttentionWhileACancellationWaitsForIt() {
    sale.packAndLabel("a", 1);
    sale.packAndLabel("b", 3);
    sale.cancel();
    sale.shipping("a", DONE, new CancelRefused());

    sale.shipping("b", STUCK, new ShipmentCancelFailed());

    assertThat(sale.story.stuckSteps()).containsExactly("shipping");
    assertThat(sale.webhooks).contains(Webhook.Type.NEEDS_ATTENTION);
    assertThat(sale.dispatch("b", 1)).contains("Keep the parcel");
  }

  @Test
  void noLabelIsBoughtWithoutTheTermsThatAnErasureTook() {
    Sale erased = Sale.labelled();
    erased.erase();
    assertThat(erased.move("m")).contains("customs");

    erased.take(ParcelRules.voidLabel(erased.story, "1", null, "ann", Sale.NOW));
    erased.shipping("1", CLOSED, new ShipmentCancelled());
    assertThat(erased.move("m")).isEqualTo("AddressChangeRequested:m AddressChanged:m");
    assertThat(erased.story.erased()).isFalse();

    assertThat(erased.pack("a", 4)).contains("customs");
    NewParcel own = new NewParcel("a", null, null, null, "Japan Post", "1234");
    assertThat(erased.take(ParcelRules.pack(erased.story, own, "ann", Sale.NOW)))
        .isEqualTo("ParcelPacked:a");
  }

  @Test
  void aShortShelfAsksForAttentionUntilItIsCovered() {
    sale.inventory(null, STUCK, new StockShort());
    sale.cancel("c", 1, 0);
    sale.inventory("c", DONE, new Released());
    assertThat(sale.view().why().key()).isEqualTo(Why.Key.SHORT_ON_SHELF);

    sale.inventory(null, DONE, new StockCovered());

    assertThat(sale.story.open()).isFalse();
  }
}
