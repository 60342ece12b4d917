package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.api.server.BuyerApi;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.cli.orders.Timeline;
import dev.roundtrip.sandbox.SandboxApi;

/** A buyer in a browser, whose first card is declined and whose second asks for 3-D Secure. */
final class PayingBuyer implements Scene {
  private static final String ORDER_ID = "ORD-004";
  private static final String SKU = "ITEM-C";

  @Override
  public String title() {
    return "A buyer fails once, and then pays";
  }

  @Override
  public void play(DemoShop shop) {
    shop.say(
        "The last unit is held first. The buyer then pays in the browser, and may try card after card.");
    Client client = shop.client();
    shop.setStock(SKU, 1);
    OrderView waiting =
        shop.place(
            DemoShop.order(ORDER_ID, LineItem.of(SKU, 1), 4200, null, "100-0001")
                .paidBy(PaymentTerms.of(PaymentTerms.Mode.BUYER)));
    String paymentId = requireNonNull(waiting.paymentId());

    String decline = pay(client, paymentId, "pm_card_chargeDeclined").declineCode();
    client.call(PaymentApi.CHECK.of(ORDER_ID));
    shop.check(
        decline != null
            && client.call(OrderApi.READ.of(ORDER_ID)).awaiting() != null
            && client.call(StockApi.READ.of(SKU)).available() == 0,
        "The first card is declined. The order still waits, and keeps its stock");

    boolean challenged =
        pay(client, paymentId, "pm_card_authenticationRequired").status().equals("requires_action");
    client.call(BuyerApi.COMPLETE.of(paymentId));
    client.call(PaymentApi.CHECK.of(ORDER_ID));
    OrderView ended = shop.await(OrderApi.READ.of(ORDER_ID), order -> order.status().ended());
    long charges =
        client.call(SandboxApi.LEDGER.of()).charges().stream()
            .filter(charge -> charge.orderId().equals(ORDER_ID))
            .count();
    shop.check(
        challenged && ended.status().succeeded() && charges == 1,
        "The second passes its 3-D Secure challenge. The same order goes on, with one charge");
    shop.out().println();
    Timeline.of(client, ended).print(shop.out());
  }

  private static BuyerApi.SandboxPayment pay(Client client, String paymentId, String card) {
    return client.call(BuyerApi.PAY.with(new BuyerApi.Attempt(card), paymentId));
  }
}
