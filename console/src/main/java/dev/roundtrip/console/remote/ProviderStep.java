package dev.roundtrip.console.remote;

import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step that calls a provider. */
public final class ProviderStep {
  /** How the step and its provider are doing. */
  public record Health(
      boolean sandbox,
      boolean paused,
      @Nullable String pausedBy,
      int open,
      int callsInFlight,
      int callsQueued,
      @Nullable String trouble,
      @Nullable Instant troubleSince) {}

  /** Where the step is with one order. */
  public record OfOrder(@Nullable Instant deadline) {}

  private final Remote remote;
  private final String name;

  ProviderStep(Remote remote) {
    this.remote = remote;
    this.name = Urls.escape(remote.service());
  }

  public Fetch<Health> health() {
    return remote.get("/status/steps/" + name, Health.class);
  }

  public Fetch<OfOrder> order(String orderId) {
    return remote.get("/steps/" + name + "/orders/" + Urls.escape(orderId), OfOrder.class);
  }

  public void pause() {
    remote.change(HttpMethod.POST, "/steps/" + name + "/pause", Map.of());
  }

  public void resume() {
    remote.change(HttpMethod.POST, "/steps/" + name + "/resume", Map.of());
  }
}
