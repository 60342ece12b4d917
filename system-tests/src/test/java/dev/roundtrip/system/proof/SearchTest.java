package dev.roundtrip.system.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.CheckoutSpace.Scope;
import dev.roundtrip.system.proof.World.Outage;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every interleaving of one order. {@code -Ddeeper=1} allows each search one more mishap. */
class SearchTest {
  private static final int DEEPER = Integer.getInteger("deeper", 0);
  private static final Scope ALL_UP =
      new Scope(WayToPay.CHARGE, Route.STANDARD, Outage.NONE, false, 3 + DEEPER);
  private static final Scope PAYMENT_DOWN =
      new Scope(WayToPay.CHARGE, Route.STANDARD, Outage.PAYMENT_DOWN, true, 2 + DEEPER);

  @Test
  void noInterleavingBreaksAPromise() {
    assertThat(search(ALL_UP))
        .containsAll(
            EnumSet.range(Phase.PREPARING, Phase.CLOSED).stream().map(Phase::name).toList())
        .contains(
            "HandedOver",
            "CancelRefused",
            "RefundRetried",
            "RefundSettled",
            "ShipmentCancelSettled",
            "LateLabelFound");
  }

  @Test
  void norWhenTheOrderServiceFallsBehind() {
    assertThat(search(new Scope(WayToPay.CHARGE, Route.STANDARD, Outage.NONE, true, DEEPER)))
        .contains("OrderCompleted", "OrderCancelled", "LateChargeFound");
  }

  @Test
  void norWhenPaymentIsDownUntilTheHoldHasExpired() {
    assertThat(search(PAYMENT_DOWN))
        .contains("Released", "PaymentFailed")
        .doesNotContain("ChargeStarted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"inventory fraud payment shipping", "inventory payment points shipping"})
  void norWithAnAddedStep(String steps) {
    Route route = new Route(List.of(steps.split(" ")));

    assertThat(search(new Scope(WayToPay.CHARGE, route, Outage.NONE, false, 1 + DEEPER)))
        .contains("StepUndone", "LateEffectFound", "UndoFailed");
  }

  @ParameterizedTest
  @CsvSource({
    "CHARGE_AT_DISPATCH, SECURED VERIFYING CAPTURING CaptureRequested CaptureOverdue AuthorisationReleased LateChargeFound",
    "BUYER, AWAITING CHECKING ChargeAbandoned LateChargeFound Refunded",
    "BUYER_AT_DISPATCH, PaymentAwaited Authorised AuthorisationReleased CancelRefused",
    "TRANSFER, RECORDED PaymentAwaited LateChargeFound RefundSettled",
    "ON_DELIVERY, DUE NoLongerDue Charged RefundSettled",
    "PAID, RECORDED ReservationFailed RefundSettled"
  })
  void norHoweverTheOrderIsPaid(WayToPay checkout, String reached) {
    assertThat(search(new Scope(checkout, Route.STANDARD, Outage.NONE, false, 1 + DEEPER)))
        .contains("HandedOver")
        .contains(reached.split(" "));
    assertThat(search(new Scope(checkout, Route.STANDARD, Outage.PAYMENT_DOWN, false, DEEPER)))
        .contains("Released")
        .doesNotContain("ChargeStarted", "OrderCompleted");
  }

  @Test
  void norWhenAnAuthorisedOrderHasNoGoods() {
    assertThat(
            search(
                new Scope(
                    WayToPay.CHARGE_AT_DISPATCH,
                    false,
                    Route.STANDARD,
                    Outage.NONE,
                    false,
                    DEEPER)))
        .contains("CaptureRequested", "OrderCompleted");
  }

  @Tag("heavy")
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CHARGE")
  void norInADeeperSearchOfEachWayToPay(WayToPay checkout) {
    assertThat(search(new Scope(checkout, Route.STANDARD, Outage.NONE, false, 2 + DEEPER)))
        .contains("HandedOver");
    assertThat(search(new Scope(checkout, Route.STANDARD, Outage.NONE, true, DEEPER)))
        .contains("HandedOver");
    for (String steps :
        List.of("inventory fraud payment shipping", "inventory payment points shipping")) {
      Route route = new Route(List.of(steps.split(" ")));
      assertThat(search(new Scope(checkout, route, Outage.NONE, false, DEEPER)))
          .contains("StepUndone");
    }
  }

  @Tag("heavy")
  @ParameterizedTest
  @EnumSource
  void aBrokenRuleIsFound(Mutant mutant) {
    // Shallow first, because an order that never rests is found only at the end of a search.
    List<Scope> scopes =
        mutant.checkout == WayToPay.CHARGE
            ? List.of(
                PAYMENT_DOWN,
                new Scope(WayToPay.CHARGE, Route.STANDARD, Outage.NONE, false, 1),
                ALL_UP)
            : List.of(
                new Scope(mutant.checkout, Route.STANDARD, Outage.NONE, false, 0),
                new Scope(mutant.checkout, Route.STANDARD, Outage.NONE, false, 1));

    assertThatThrownBy(
            () -> scopes.forEach(scope -> Search.run(mutant.rules(), new CheckoutSpace(scope))))
        .isInstanceOf(BrokenPromise.class);
  }

  private static Iterable<String> search(Scope scope) {
    Search.Result result = Search.run(new Rules(), new CheckoutSpace(scope));
    System.out.printf("%,d states in %s%n", result.states(), scope);
    return result.seen();
  }
}
