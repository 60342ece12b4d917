package dev.roundtrip.order.rules;

import static dev.roundtrip.order.rules.Sale.NOW;
import static dev.roundtrip.order.rules.Sale.mugs;
import static dev.roundtrip.schemas.Standing.CLOSED;
import static dev.roundtrip.schemas.Standing.DONE;
import static dev.roundtrip.schemas.Standing.STUCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.ChargeAbandoned;
import dev.roundtrip.avro.DisputeLost;
import dev.roundtrip.avro.DisputeOpened;
import dev.roundtrip.avro.DisputeSettled;
import dev.roundtrip.avro.LateChargeFound;
import dev.roundtrip.avro.ParcelCheckFailed;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.ParcelStillHere;
import dev.roundtrip.avro.PaymentFailed;
import dev.roundtrip.avro.RefundFailed;
import dev.roundtrip.avro.RefundFound;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangeRulesTest {
  private final Sale sale = Sale.labelled();

  @Test
  void refundsUnderWayAndByHandCountAgainstTheAmount() {
    assertThat(sale.refund("a", 2000)).isEqualTo("RefundRequested:a");
    sale.payment("provider", DONE, null, new RefundFound("re", 1000L));

    assertThat(sale.refund("a", 2000)).isEmpty();
    assertThat(sale.refund("a", 1999)).contains("other content");
    assertThat(sale.refund("b", 2001)).contains("2000 is left");
    assertThat(MoneyState.amountOf(sale.story)).isEqualTo(2000);
    sale.payment("a", CLOSED, null, new Refunded("re", 2000L));
    assertThat(sale.view().money().refunded()).isEqualTo(3000);
    assertThat(sale.webhooks).containsExactly(Webhook.Type.CHANGED, Webhook.Type.REFUNDED);
    assertThat(sale.story.open()).isFalse();
  }

  @Test
  void theViewSaysWhatARefundMayGiveBackAndWhatEachEventWasFor() {
    sale.refund("a", 2000);
    sale.payment("provider", DONE, null, new RefundFound("re", 1000L));
    sale.cancel("c", 1, 500);

    assertThat(sale.view().change("c").orElseThrow().waitsFor()).containsExactly("1");
    assertThat(sale.view().refundable()).isEqualTo(1500);
    assertThat(sale.refund("b", 1501)).contains("1500 is left");
    Balance money = Balance.of(sale.story);
    assertThat(sale.story.events().stream().map(event -> money.amountOf(sale.story, event)))
        .containsExactly(5000L, null, 5000L, null, null, null, 2000L, 1000L, 500L, null);
  }

  @Test
  void aSettledDoubtStaysSettledWhenItIsOverdueAgain() {
    Sale unsure = new Sale(Terms.Capture.DISPATCH, Order.Labelling.CHECKOUT);
    unsure.cancel();
    unsure.payment(null, STUCK, Standing.STILL_IN_DOUBT, new PaymentFailed());
    assertThat(MoneyState.of(unsure.story)).isEqualTo(MoneyState.IN_DOUBT);
    assertThat(unsure.view().settleable()).hasSize(1);

    unsure.settle(null, "bank-1");
    unsure.payment(null, Standing.IN_DOUBT, null, new PaymentFailed());
    unsure.payment(null, STUCK, Standing.STILL_IN_DOUBT, new PaymentFailed());

    assertThat(Why.outstanding(unsure.view().stuck().get(0)).key()).isEqualTo(Why.Key.SETTLED);
    assertThat(unsure.view().settleable()).isEmpty();
    assertThat(MoneyState.of(unsure.story)).isEqualTo(MoneyState.NONE);

    int events = unsure.story.events().size();
    assertThat(unsure.settle(null, "bank-2")).contains("settled already");
    assertThat(unsure.settle(null, "bank-1")).isEmpty();
    assertThat(unsure.story.events()).hasSize(events);
  }

  @Test
  void aSettledDoubtIsStillSettledWhenItsChargeIsFoundAfterItWasAbandoned() {
    Sale unsure = new Sale(Terms.Capture.DISPATCH, Order.Labelling.CHECKOUT);
    unsure.cancel();
    unsure.payment(null, STUCK, Standing.STILL_IN_DOUBT, new PaymentFailed());
    unsure.settle(null, "bank-1");
    unsure.payment(null, Standing.CLOSED, null, new ChargeAbandoned());
    unsure.payment(null, Standing.UNDOING, null, new LateChargeFound("pi", 5000L));

    assertThat(unsure.view().steps()).anyMatch(OrderStep::settled);
  }

  @Test
  void aSettlementThatTheStepHasSetAsideCanBeMadeAgain() {
    sale.refund("a", 2000);
    sale.payment("a", STUCK, "refused", new RefundFailed());
    sale.settle("a", "bank-1");
    sale.payment("a", STUCK, "overdue", new RefundFailed());

    assertThat(sale.view().settleable()).hasSize(1);
  }

  @Test
  void anOrderHasALimitOfParts() {
    IntStream.range(0, Part.MAX).forEach(at -> sale.refund("r" + at, 1));

    assertThat(sale.changes()).hasSize(Part.MAX);
    assertThat(sale.refund("more", 1)).contains("is full");
  }

  @Test
  void packedUnitsAreCancelledOnceShippingHasSeenTheParcel() {
    assertThat(sale.cancel("c", 1, 1000))
        .isEqualTo("LinesCancelRequested:c ParcelCheckRequested:1");
    assertThat(sale.dispatch(2)).contains("being cancelled");

    assertThat(sale.shipping("1", DONE, new ParcelStillHere(4))).isEqualTo("LinesCancelled:c");
    sale.payment("c", CLOSED, null, new Refunded("re", 1000L));
    assertThat(sale.changes()).containsExactly(ChangeStatus.WORKING);
    sale.inventory("c", DONE, new Released());

    assertThat(sale.changes()).containsExactly(ChangeStatus.DONE);
    assertThat(sale.view().parcels().get(0).lines()).isEqualTo(mugs(3));
    assertThat(sale.dispatch(1)).contains("revision 2");
    assertThat(sale.dispatch(2)).isEqualTo("ParcelDispatched:1 Dispatched");
  }

  @Test
  void aCancellationFailsIfItsParcelHasGoneAndGivesItsUnitsBack() {
    sale.cancel("c", 1, 1000);

    assertThat(sale.shipping("1", DONE, new ParcelScanned("in_transit")))
        .isEqualTo("ChangeFailed:c ParcelDispatched:1 Dispatched");
    assertThat(sale.announce("r", 4, 5000)).isEqualTo("ReturnAnnounced:r");
  }

  @Test
  void aFailedCheckFailsOnlyTheCancellationsThatItAnswers() {
    sale.cancel("c", 1, 0);
    sale.cancel("d", 1, 0);

    assertThat(sale.shipping("1", DONE, new ParcelCheckFailed(4))).isEqualTo("ChangeFailed:c");
    assertThat(sale.cancel()).isEqualTo("ChangeFailed:d CancelRequested");
  }

  @Test
  void unpackedUnitsGoFirstAndAnEmptiedParcelIsVoided() {
    Sale split = Sale.unpacked();
    split.packAndLabel("a", 2);
    split.packAndLabel("b", 1);

    assertThat(split.cancel("c", 2, 0)).isEqualTo("LinesCancelRequested:c VoidRequested:b");
    assertThat(split.shipping("b", CLOSED, new ShipmentCancelled())).isEqualTo("LinesCancelled:c");
    assertThat(split.dispatch("a", 2)).isEqualTo("ParcelDispatched:a Dispatched");
  }

  @Test
  void everyLineIsTheWholeOrderAndSoAllOfItsMoney() {
    assertThat(sale.cancel("c", 4, 4000)).contains("gives back 5000");
    assertThat(sale.cancel("c", 5, 4000)).contains("asks for 5 of mug");
    assertThat(sale.cancel("c", 4, 5000)).isEqualTo("CancelRequested");
    assertThat(sale.cancel("c", 4, 5000)).isEmpty();
  }

  @Test
  void aNewAddressBuysTheLabelAgain() {
    assertThat(sale.move("m")).isEqualTo("AddressChangeRequested:m VoidRequested:1");
    assertThat(sale.cancel("c", 1, 0)).contains("address is being changed");
    assertThat(sale.shipping("1", CLOSED, new ShipmentCancelled()))
        .isEqualTo("AddressChanged:m ParcelPacked:1 LabelRequested:1");
    assertThat(sale.view().parcels())
        .extracting(ParcelView::status)
        .containsExactly(ParcelStatus.LABELLING);
  }

  @Test
  void aNewAddressFailsIfEverythingHasGone() {
    sale.move("m");

    assertThat(sale.shipping("1", DONE, new CancelRefused()))
        .isEqualTo("ChangeFailed:m ParcelDispatched:1 Dispatched");
  }

  @Test
  void onlyWhatHasLeftComesBackAndOnlyOnce() {
    assertThat(sale.announce("r", 1, 0)).contains("has 0 that have left");
    sale.dispatch(1);
    sale.announce("r", 3, 3000);
    assertThat(sale.announce("s", 2, 0)).contains("has 1 that have left");
    assertThat(sale.erase()).contains("return is under way");

    Receipt damaged = new Receipt(mugs(1), 2500L);
    assertThat(receive(new Receipt(mugs(4), null))).contains("3 in this return");
    assertThat(receive(damaged)).isEqualTo("ReturnReceived:r");
    assertThat(receive(damaged)).isEmpty();
    assertThat(receive(Receipt.AS_ANNOUNCED)).contains("received already");
    assertThat(sale.refund("rest", 2500)).isEqualTo("RefundRequested:rest");
  }

  @Test
  void aWarehouseMayLowerAReturnsAmountAndNotRaiseIt() {
    sale.dispatch(1);
    sale.announce("r", 1, 1000);

    assertThat(receiveInWarehouse(1001).refusal().kind()).isEqualTo(Refusal.Kind.FORBIDDEN);
    assertThat(receiveInWarehouse(1000).refusal()).isNull();
    assertThat(receiveInWarehouse(900).refusal()).isNull();
    assertThat(receive(new Receipt(null, 1001L))).isEqualTo("ReturnReceived:r");
  }

  private OrderDecision receiveInWarehouse(long amount) {
    return ReturnRules.receiveWithinAnnounced(
        sale.story, "r", new Receipt(null, amount), "ann", NOW);
  }

  private String receive(Receipt receipt) {
    return sale.take(ReturnRules.receive(sale.story, "r", receipt, "ann", NOW));
  }

  @Test
  void aRepeatedSettlementDoesNotSettleAnotherPart() {
    for (String id : List.of("a", "b")) {
      sale.refund(id, 100);
      sale.payment(id, STUCK, "refused", new RefundFailed());
      assertThat(sale.webhooks).contains(Webhook.Type.NEEDS_ATTENTION);
    }

    assertThat(sale.settle(null, "bank-1")).contains("several parts");
    assertThat(sale.settle("a", "bank-1")).isEqualTo("SettleRequested:a");
    assertThat(sale.settle(null, "bank-1")).isEmpty();
    assertThat(sale.take(AttentionRules.retry(sale.story, null, "ann", NOW)))
        .isEqualTo("RetryRequested:b");
  }

  @Test
  void aDisputeBarsDispatchAndRefundsUntilItIsLostAndSettled() {
    sale.payment("provider", STUCK, Standing.DISPUTED, new DisputeOpened("dp", 2000L));
    assertThat(sale.webhooks).containsExactly(Webhook.Type.NEEDS_ATTENTION, Webhook.Type.DISPUTED);
    assertThat(MoneyState.behind(sale.story, sale.story.stuck().get(0))).isEqualTo(2000);
    assertThat(List.of(sale.dispatch(1), sale.refund("r", 1), sale.settle(null, "t")))
        .allMatch(answer -> answer.contains("dispute"));

    sale.payment("provider", STUCK, Standing.DISPUTE_LOST, new DisputeLost("dp", 2000L));
    assertThat(sale.settle(null, "t")).isEqualTo("SettleRequested:provider");
    sale.payment("provider", DONE, null, new DisputeSettled("t"));

    assertThat(sale.refund("r", 3001)).contains("3000 is left");
    assertThat(sale.dispatch(1)).isEqualTo("Dispatched");
  }
}
