package dev.roundtrip.order.webhooks;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Seeing how the webhooks stand, and resuming them after a 410. */
final class WebhookRoutes {
  private final PartitionRouter<WebhookWorker> router;

  WebhookRoutes(PartitionRouter<WebhookWorker> router) {
    this.router = router;
  }

  void addTo(Api api) {
    api.serve(OrderApi.WEBHOOKS, Access.INSPECT, request -> gather(request, WebhookWorker::status));
    api.serve(
        OrderApi.RESUME_WEBHOOKS,
        Access.OPERATE,
        request -> gather(request, WebhookWorker::resumeSending));
  }

  private CompletionStage<Reply> gather(
      Request request, Function<WebhookWorker, WebhookStatus> part) {
    return router.gather(
        request,
        WebhookStatus.class,
        part,
        parts -> Reply.ok(parts.stream().reduce(WebhookStatus::plus).orElseThrow()));
  }
}
