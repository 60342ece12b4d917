package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.UpgradeStatus;
import dev.roundtrip.base.Formats;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.topics.FinishedFormat;
import dev.roundtrip.topics.OlderInstances;
import java.util.List;
import org.apache.kafka.common.KafkaException;

/** Says whether the upgrade to this release is finished, and finishes it. */
public final class UpgradeRoutes {

  private final Host host;
  private final FinishedFormat format;

  public UpgradeRoutes(Host host) {
    this.host = host;
    this.format = host.kafka().finishedFormat();
  }

  public void addTo(Api api) {
    api.serve(OrderApi.UPGRADE, Access.INSPECT, request -> status().now());
    api.serve(
        OrderApi.FINISH_UPGRADE,
        Access.OPERATE,
        request -> host.vertx().executeBlocking(this::finish).toCompletionStage());
  }

  private Reply status() {
    return Reply.ok(
        new UpgradeStatus(format.get() >= Formats.CURRENT, format.get(), Formats.CURRENT));
  }

  private Reply finish() {
    try {
      List<String> older =
          format.get() < Formats.CURRENT ? OlderInstances.in(host.kafka()) : List.of();
      if (!older.isEmpty()) {
        throw new Problem(
            409,
            "The upgrade is not finished, because an older release still runs as %s. Replace each of these, and try again. A killed instance counts for a few seconds more."
                .formatted(String.join(", ", older)));
      }
      format.finish();
      return status();
    } catch (KafkaException e) {
      throw new Problem(
          503,
          "Kafka did not confirm that the upgrade is finished (%s). Try again."
              .formatted(e.getMessage()));
    }
  }
}
