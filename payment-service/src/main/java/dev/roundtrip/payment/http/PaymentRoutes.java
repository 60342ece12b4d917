package dev.roundtrip.payment.http;

import static java.util.Objects.requireNonNullElse;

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
import dev.roundtrip.runtime.step.StepOrders;
import dev.roundtrip.runtime.step.StepOrders.Found;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Terms;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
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
    List<String> secrets = settings.list("payment.webhook-secret");
    if (!secrets.isEmpty()) {
      StripeWebhooks webhooks = new StripeWebhooks(secrets);
      orders.passOn(StripeWebhooks.SIGNATURE_HEADER);
      api.serve(
          PaymentApi.STRIPE_WEBHOOK, Access.PUBLIC, request -> routes.hear(webhooks, request));
    }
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
  private CompletionStage<Reply> hear(StripeWebhooks webhooks, Request request) {
    String signature =
        requireNonNullElse(request.http().getHeader(StripeWebhooks.SIGNATURE_HEADER), "");
    if (!webhooks.genuine(signature, request.body(), Instant.now())) {
      throw Problem.invalid(
          StripeWebhooks.SIGNATURE_HEADER,
          "must sign this body with payment.webhook-secret, within 300 seconds of now. Nothing was done");
    }
    Function<Optional<Found>, Reply> answer =
        found -> checked(found.filter(Found::awaited).isPresent());
    return orderIn(request)
        .map(orderId -> orders.prompt(request, orderId, answer))
        .or(
            () ->
                StripeWebhooks.paymentIn(request.body())
                    .map(paymentId -> orders.promptOwner(request, paymentId, answer)))
        .orElseGet(() -> checked(false).now());
  }

  private static Optional<String> orderIn(Request request) {
    try {
      return StripeWebhooks.orderIn(request.body());
    } catch (UncheckedIOException notJson) {
      throw new Problem(400, "The body must be a Stripe event, in JSON. Nothing was done.");
    }
  }

  private static Reply checked(boolean awaited) {
    return Reply.ok(new PaymentCheck(awaited));
  }
}
