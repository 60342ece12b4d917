package dev.roundtrip.runtime.remote;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The three routes of docs/steps.md. A call that gets no report fails with its {@code Trouble}. */
public final class StepEndpoint {
  public static final String EXECUTE = "/execute";

  private record Body(
      String key,
      String step,
      String orderId,
      long amount,
      String currency,
      Map<String, String> references,
      @Nullable Integer attempt,
      @Nullable SentOrder order) {}

  /** The order as the protocol spells it. What an order does not use is left out. */
  private record SentOrder(
      String orderId,
      List<Line> lines,
      long amount,
      String currency,
      String warehouse,
      @Nullable String paymentMethod,
      @Nullable String customer,
      Order.@Nullable Address shippingAddress,
      Order.@Nullable Parcel parcel,
      @Nullable Map<String, Boolean> payment,
      @Nullable Map<String, String> metadata) {}

  private final ProviderClient client;

  /** {@code prefix} begins the step's settings, such as {@code steps.loyalty}. */
  public StepEndpoint(Vertx vertx, Settings settings, String prefix) {
    this.client = new ProviderClient(vertx, settings, prefix);
  }

  public CompletionStage<Report> execute(Work work, Order order) {
    return post(EXECUTE, executeBody(work, order));
  }

  public CompletionStage<Report> lookUp(Work work) {
    return post("/lookup", body(work, null, null));
  }

  public CompletionStage<Report> undo(Work work) {
    return post("/undo", body(work, work.attempt(), null));
  }

  Limits limits() {
    return client.limits();
  }

  /** The payment token can move money, so only the payment step is given it. */
  public static byte[] executeBody(Work work, Order order) {
    return body(
        work,
        null,
        new SentOrder(
            order.orderId(),
            order.lines(),
            order.amount(),
            order.currency(),
            order.warehouse(),
            work.step().equals(Route.PAYMENT) ? order.paymentMethod() : null,
            order.customer(),
            order.shippingAddress(),
            order.parcel(),
            order.buyerAbsent() ? Map.of("buyerAbsent", true) : null,
            order.metadata().isEmpty() ? null : order.metadata()));
  }

  private static byte[] body(Work work, @Nullable Integer attempt, @Nullable SentOrder order) {
    Context context = work.context();
    return Json.bytes(
        new Body(
            work.key(),
            work.step(),
            work.orderId(),
            context.amount(),
            context.currency(),
            context.references(),
            attempt,
            order));
  }

  private CompletionStage<Report> post(String path, byte[] body) {
    return client
        .post(path, Map.of("Content-Type", "application/json"), body)
        .thenApply(answer -> Report.read(answer.orTrouble()));
  }
}
