package dev.roundtrip.api.server;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations of every server. */
public final class ServerApi {
  public static final Operation<Void, Health> LIVE =
      Operation.get("isAlive", "/health/live", "Whether the process is alive", Health.class);
  public static final Operation<Void, Health> READY =
      Operation.get("isReady", "/health/ready", "Whether it can do its work", Health.class)
          .alsoAnswering(Map.of(503, "It cannot, and says what it waits for"));
  public static final Operation<Void, String> METRICS =
      Operation.get("readMetrics", "/metrics", "Metrics for Prometheus", String.class)
          .answeringAs("text/plain");
  public static final Operation<Void, Description> DESCRIPTION =
      Operation.get("readOpenApi", "/openapi.json", "This document", Description.class);

  /** Whether a server is alive, or ready. */
  public record Health(
      @Doc("UP or DOWN") String status,
      @Doc("What each service that is not ready waits for") @Nullable Map<String, String> waiting) {
    public static final Health UP = new Health("UP", null);
  }

  /** The start of an OpenAPI document. */
  @Doc("An OpenAPI 3.1 document")
  public record Description(String openapi) {}

  private ServerApi() {}
}
