package dev.roundtrip.console.remote;

import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The order service. Money is in minor units, by currency. */
public final class Orders {
  public static final List<String> STATUSES =
      List.of("PENDING", "COMPLETED", "DISPATCHED", "COMPENSATING", "FAILED", "CANCELLED");

  /** An order's view. */
  public record View(
      String orderId,
      String status,
      List<Item> lines,
      long amount,
      String currency,
      String warehouse,
      @Nullable String failedStep,
      @Nullable String reason,
      @Nullable String code,
      List<String> outstanding,
      boolean needsAttention,
      @Nullable String waitingOn,
      List<String> route,
      List<StepState> steps,
      Map<String, String> references,
      Instant placedAt,
      Instant updatedAt,
      @Nullable Instant holdExpiresAt) {
    public boolean is(String wanted) {
      return status.equals(wanted);
    }

    public List<StepState> stuck() {
      return steps.stream().filter(step -> step.standing() == Standing.STUCK).toList();
    }
  }

  /** One line of an order. */
  public record Item(String sku, long quantity) {}

  /** Where one step stands with an order. */
  public record StepState(
      String step, Standing standing, @Nullable String trouble, Instant since) {}

  /** One event of an order. */
  public record Happening(
      String id,
      @Nullable String causeId,
      String type,
      String step,
      int sequence,
      Instant time,
      Signal signal,
      Standing standing,
      @Nullable String trouble,
      @Nullable String addressedTo,
      @Nullable String by,
      @Nullable String note) {}

  /** Causes before effects. */
  public record Timeline(List<Happening> events) {}

  /** Some orders, and where the list goes on. */
  public record Listing(List<View> orders, @Nullable String next) {}

  /** The orders that wait on one step in one way. */
  public record Waiting(
      String step, Standing standing, long orders, Instant since, Map<String, Long> money) {}

  /** All orders at a glance. */
  public record Glance(
      Map<String, Long> counts,
      List<Waiting> waiting,
      @Nullable Instant oldestOpen,
      @Nullable String oldestOrderId,
      Map<String, Long> held,
      Map<String, Long> owed,
      Map<String, Long> inDoubt,
      long needsAttention,
      List<String> route) {
    public long count(String status) {
      return counts.getOrDefault(status, 0L);
    }

    public long total() {
      return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    public List<Waiting> stuck() {
      return waiting.stream().filter(wait -> wait.standing() == Standing.STUCK).toList();
    }
  }

  /** How many orders reached each status in one minute. */
  public record Minute(Instant time, Map<String, Long> counts) {}

  /** The minutes in which anything happened. */
  public record History(List<Minute> minutes) {
    public long reached(String status, Instant from, Instant until) {
      return minutes.stream()
          .filter(minute -> !minute.time().isBefore(from) && minute.time().isBefore(until))
          .mapToLong(minute -> minute.counts().getOrDefault(status, 0L))
          .sum();
    }
  }

  private final Remote remote;

  Orders(Remote remote) {
    this.remote = remote;
  }

  public Fetch<View> view(String orderId) {
    return remote.get(pathOf(orderId), View.class);
  }

  public Fetch<Timeline> timeline(String orderId) {
    return remote.get(pathOf(orderId) + "/events", Timeline.class);
  }

  /** Takes the route's own parameters, as names and values. */
  public Fetch<Listing> list(@Nullable Object... filters) {
    return remote.get(Urls.of("/orders", filters), Listing.class);
  }

  public Fetch<Glance> glance() {
    return remote.get("/status/orders", Glance.class);
  }

  public Fetch<History> history(Duration span) {
    return remote.get(
        Urls.of("/status/orders/history", "minutes", span.toMinutes()), History.class);
  }

  public Fetch<View> place(Map<String, Object> order) {
    return remote.send(HttpMethod.POST, "/orders", order, View.class);
  }

  /** Cancels, dispatches, retries or settles. */
  public Fetch<View> command(String orderId, String command, Map<String, String> body) {
    return remote.send(HttpMethod.POST, pathOf(orderId) + "/" + command, body, View.class);
  }

  private static String pathOf(String orderId) {
    return "/orders/" + Urls.escape(orderId);
  }
}
