package dev.roundtrip.payment.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.api.payments.PaymentApi.OpenPayment;
import dev.roundtrip.api.payments.PaymentApi.PaymentCheck;
import dev.roundtrip.base.Settings;
import dev.roundtrip.payment.provider.StripeWebhooks;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.step.ProviderWebhook;
import dev.roundtrip.runtime.step.StepOrders;
import dev.roundtrip.runtime.step.StepOrders.Found;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Terms;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Serves {@link PaymentApi}. A check or a webhook only prompts a look: the provider decides. */
public final class PaymentRoutes {
  private final StepOrders orders;

  private PaymentRoutes(StepOrders orders) {
    this.orders = orders;
  }

  public static void addTo(Api api, StepOrders orders, Settings settings) {
    PaymentRoutes routes = new PaymentRoutes(orders);
    api.serve(PaymentApi.READ, Access.ORDER, routes::read);
    api.serve(PaymentApi.CHECK, Access.ORDER, routes::check);
    new ProviderWebhook(PaymentApi.STRIPE_WEBHOOK, "payment.webhook-secret", StripeWebhooks::new)
        .addTo(api, orders, settings, routes::hear);
  }

  private CompletionStage<Reply> read(Request request) {
    return orders.with(request, request.id("orderId"), this::openPayment);
  }

  private CompletionStage<Reply> openPayment(Found found) {
    Work work = found.work();
    if (!found.awaited() || work.context().mode() != Terms.Mode.BUYER) {
      throw new Problem(
          409,
          "This order does not wait for a buyer to pay in the browser. GET /orders/{id} says where it stands.");
    }
    return orders
        .clientSecret(work)
        .thenApply(
            secret ->
                Reply.ok(new OpenPayment(work.reference(Context.PAYMENT_ID), secret))
                    .with("Cache-Control", "no-store"));
  }

  private CompletionStage<Reply> check(Request request) {
    return orders.prompt(
        request,
        request.id("orderId"),
        found -> checked(found.orElseThrow(StepOrders::notStarted).awaited()));
  }

  /** Stripe sends an event again until it gets a 2xx, so one that is not ours gets one too. */
  private CompletionStage<Reply> hear(Request request, JsonNode event) {
    Function<Optional<Found>, Reply> answer =
        found -> checked(found.filter(Found::awaited).isPresent());
    return StripeWebhooks.orderIn(event)
        .map(orderId -> orders.prompt(request, orderId, answer))
        .or(
            () ->
                StripeWebhooks.paymentIn(event)
                    .map(paymentId -> orders.promptOwner(request, paymentId, answer)))
        .orElseGet(() -> checked(false).now());
  }

  private static Reply checked(boolean awaited) {
    return Reply.ok(new PaymentCheck(awaited));
  }
}
