package dev.roundtrip.shipping.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.shipping.ShippingApi;
import dev.roundtrip.api.shipping.ShippingApi.ScanReceipt;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.step.ProviderReads.Read;
import dev.roundtrip.runtime.step.ProviderWebhook;
import dev.roundtrip.runtime.step.StepOrders;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.shipping.provider.EasyPostWebhooks;
import java.util.concurrent.CompletionStage;

/** Serves {@link ShippingApi}. A label shows an address, so it is fetched and never kept. */
public final class ShippingRoutes {
  private final StepOrders orders;

  private ShippingRoutes(StepOrders orders) {
    this.orders = orders;
  }

  public static void addTo(Api api, StepOrders orders, Settings settings) {
    ShippingRoutes routes = new ShippingRoutes(orders);
    api.serve(ShippingApi.LABEL, Access.PRINT, routes::label);
    new ProviderWebhook(
            ShippingApi.EASYPOST_WEBHOOK, "shipping.webhook-secret", EasyPostWebhooks::new)
        .addTo(api, orders, settings, routes::hear);
  }

  private CompletionStage<Reply> label(Request request) {
    LabelFormat format =
        LabelFormat.named(request.query(ShippingApi.FORMAT).orElse("pdf"))
            .orElseThrow(() -> Problem.invalid("format", "must be pdf, png or zpl"));
    return orders.withLabel(
        request, request.id("orderId"), request.id("parcelId"), work -> print(work, format));
  }

  private CompletionStage<Reply> print(Work work, LabelFormat format) {
    return orders
        .label(work, format)
        .thenApply(
            read ->
                Reply.of(200, format.mediaType(), read.value().orElseThrow(() -> whyNone(read)))
                    .with("Cache-Control", "no-store")
                    .with("X-Content-Type-Options", "nosniff"));
  }

  private static Problem whyNone(Read<byte[]> read) {
    if (read.trouble().isPresent()) {
      return new Problem(
          503,
          "The carrier did not give the label (%s). Ask again.".formatted(read.trouble().get()));
    }
    return new Problem(
        409,
        read.outcome().stands()
            ? "That label was made by the shop's own endpoint. Print it there."
            : "That label has been voided at the carrier. Do not use it.");
  }

  /** EasyPost sends an event again until it gets a 2xx, so one that is not ours gets one too. */
  private CompletionStage<Reply> hear(Request request, JsonNode event) {
    return EasyPostWebhooks.shipmentIn(event)
        .map(id -> orders.promptOwner(request, id, found -> receipt(found.isPresent())))
        .orElseGet(() -> receipt(false).now());
  }

  private static Reply receipt(boolean ours) {
    return Reply.ok(new ScanReceipt(ours));
  }
}
