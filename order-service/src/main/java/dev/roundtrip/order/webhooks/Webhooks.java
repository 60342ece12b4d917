package dev.roundtrip.order.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.order.http.OrderViews;
import dev.roundtrip.order.kafka.OrderChangeListener;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.WebhookRules;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StreamsApp;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A notice is written in the transaction that ends its order, so none is lost and none is untrue. A
 * consumer group of its own delivers them, so no order waits for the receiver.
 */
public final class Webhooks implements OrderChangeListener, AutoCloseable {

  private static final String APPLICATION = "order-webhooks";
  private static final String TYPES = "webhooks.types";

  private final Host host;
  private final Receiver receiver;
  private final Set<Webhook.Type> wanted;
  private volatile @Nullable StreamsApp app;

  private Webhooks(Host host) {
    this.host = host;
    this.wanted = typesIn(host.settings());
    this.receiver = new Receiver(host.vertx(), host.settings());
  }

  private static Set<Webhook.Type> typesIn(Settings settings) {
    Map<String, Webhook.Type> known = new TreeMap<>();
    Stream.of(Webhook.Type.values()).forEach(type -> known.put(type.spelling(), type));
    List<String> named = settings.list(TYPES);
    if (!known.keySet().containsAll(named)) {
      throw settings.invalid(TYPES, "a list of some of " + String.join(", ", known.keySet()));
    }
    return named.stream().map(known::get).collect(Collectors.toUnmodifiableSet());
  }

  public static Optional<Webhooks> ifSetUp(Host host) {
    return host.settings().optional("webhooks.url").map(url -> new Webhooks(host));
  }

  /** What a rebuild needs of their sender. */
  public static Application application(Kafka kafka) {
    Supplier<Receiver> none =
        () -> {
          throw new IllegalStateException("a rebuild sends no webhook");
        };
    return new Application(
        APPLICATION, List.of(WebhookWorker.stage(kafka, kafka.prepareTopics(), none)));
  }

  /** Lets the order workers write notices, and starts delivering them. */
  public void startBeside(Stage<?> orders, Api api) {
    orders.writes(Topics.ORDER_NOTICES);
    Stage<WebhookWorker> outbox =
        WebhookWorker.stage(host.kafka(), host.kafka().prepareTopics(), () -> receiver);
    StreamsApp started = StreamsApp.start(host, APPLICATION, List.of(outbox));
    app = started;
    new WebhookRoutes(started.routerOf(outbox)).addTo(api);
    host.metrics().onScrape(receiver::readings);
    host.metrics()
        .onScrape(
            () -> outbox.askLocal(WebhookWorker::status),
            parts ->
                parts.stream()
                    .reduce(WebhookStatus::plus)
                    .map(Webhooks::readings)
                    .orElse(List.of()));
  }

  private static List<Reading> readings(WebhookStatus status) {
    return List.of(
        Reading.of("roundtrip_webhooks_waiting_orders", (double) status.waitingOrders()),
        Reading.of("roundtrip_webhooks_stopped", status.stopped() ? 1 : 0));
  }

  @Override
  public void changed(PartitionContext partition, @Nullable OrderStory before, OrderStory after) {
    if (before != null) {
      WebhookRules.typesFor(before, after).stream()
          .filter(wanted::contains)
          .forEach(type -> write(partition, type, after));
    }
  }

  private static void write(PartitionContext partition, Webhook.Type type, OrderStory story) {
    Webhook body = new Webhook(type, story.updatedAt(), OrderViews.of(story));
    partition.publish(
        Topics.ORDER_NOTICES,
        story.orderId(),
        new OrderNotice(
            "msg_" + UUID.randomUUID(),
            story.orderId(),
            story.updatedAt(),
            new String(Json.bytes(body), UTF_8)));
  }

  /** Why no webhook will be sent until a person acts, if that is so. */
  public Optional<String> refusal() {
    return Optional.ofNullable(app).flatMap(StreamsApp::refusal);
  }

  @Override
  public void close() {
    Optional.ofNullable(app).ifPresent(StreamsApp::close);
  }
}
