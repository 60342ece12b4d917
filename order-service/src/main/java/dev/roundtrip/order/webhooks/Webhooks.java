package dev.roundtrip.order.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.base.Json;
import dev.roundtrip.order.http.OrderView;
import dev.roundtrip.order.kafka.StoryListener;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StreamsApp;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A notice is written in the transaction that ends its order, so none is lost and none is untrue. A
 * consumer group of its own delivers them, so no order waits for the receiver.
 */
public final class Webhooks implements StoryListener, AutoCloseable {
  private static final Set<Status> ENDS = Set.of(Status.COMPLETED, Status.FAILED, Status.CANCELLED);

  private record Body(String type, Instant timestamp, OrderView data) {}

  private final Host host;
  private final Receiver receiver;
  private volatile @Nullable StreamsApp app;

  private Webhooks(Host host) {
    this.host = host;
    this.receiver = new Receiver(host.vertx(), host.settings());
  }

  public static Optional<Webhooks> ifSetUp(Host host) {
    return host.settings().optional("webhooks.url").map(url -> new Webhooks(host));
  }

  /** Lets the desks write notices, and starts delivering them. */
  public void startBeside(Stage<?> router) {
    router.writes(Topics.ORDER_NOTICES);
    Stage<WebhookWorker> couriers =
        new Stage<>(host.kafka(), "outbox", partition -> new WebhookWorker(partition, receiver))
            .keepsState()
            .reads(Topics.ORDER_NOTICES, WebhookWorker::take);
    app = StreamsApp.start(host, "order-webhooks", List.of(couriers));
    host.metrics().onScrape(receiver::readings);
    host.metrics()
        .onScrape(
            () -> couriers.askLocal(WebhookWorker::waiting),
            parts ->
                parts.stream()
                    .map(orders -> Reading.of("roundtrip_webhooks_waiting_orders", orders))
                    .toList());
  }

  @Override
  public void changed(PartitionContext partition, @Nullable OrderStory before, OrderStory after) {
    if (before == null) {
      return;
    }
    if (after.status() != before.status() && ENDS.contains(after.status())) {
      write(partition, "order." + after.status().name().toLowerCase(Locale.ROOT), after);
    }
    if (!before.stuckSteps().containsAll(after.stuckSteps())) {
      write(partition, "order.needs_attention", after);
    }
  }

  private static void write(PartitionContext partition, String type, OrderStory story) {
    Body body = new Body(type, story.updatedAt(), OrderView.of(story));
    partition.publish(
        Topics.ORDER_NOTICES,
        story.orderId(),
        new OrderNotice(
            "msg_" + UUID.randomUUID(),
            story.orderId(),
            story.updatedAt(),
            new String(Json.bytes(body), UTF_8)));
  }

  @Override
  public void close() {
    Optional.ofNullable(app).ifPresent(StreamsApp::close);
  }
}
