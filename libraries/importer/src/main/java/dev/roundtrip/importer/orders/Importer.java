package dev.roundtrip.importer.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.importer.ConcurrentCalls;
import dev.roundtrip.importer.ImportProgress;
import dev.roundtrip.schemas.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Places a file's orders and waits for them. It keeps no record of its own: an order's id is its
 * number in the file, and placing it again changes nothing, so any run can follow any other.
 */
public final class Importer {
  /** Far below the service's limit on pending orders, which the storefront shares. */
  private static final int MAX_UNDER_WAY = 1000;

  private static final Duration ONE_WAIT = Duration.ofSeconds(5);
  private static final Duration MAX_STANDSTILL = Duration.ofMinutes(2);
  private static final Set<Integer> ABOUT_ONE_ORDER = Set.of(400, 409, 413);

  private record Placing(boolean earlier, @Nullable String refusal) {}

  private final Client orders;
  private final Client inventory;
  private final OrderFile file;
  private final ImportProgress progress;
  private volatile Instant lastEnded = SteadyClock.now();

  public Importer(Settings settings, OrderFile file, ImportProgress progress) {
    this.orders = Client.of(settings, Route.ORDER);
    this.inventory = Client.of(settings, Route.INVENTORY);
    this.file = file;
    this.progress = progress;
  }

  /** Whether both the money and the parcels are only pretended. */
  public static boolean isSandbox(Settings settings) {
    return Stream.of(Route.PAYMENT, Route.SHIPPING)
        .map(step -> Client.of(settings, step).call(StepApi.STATUS.of(step)))
        .allMatch(StepStatus::sandbox);
  }

  public ImportPlan plan() {
    return new ImportPlan(
        file, orderId -> orders.find(OrderApi.READ.of(orderId)).isPresent(), progress);
  }

  public void addStock() {
    plan().addStock(inventory, progress);
  }

  /** {@code explain} words why an order failed, for the report. */
  public ImportReport place(Function<OrderView, String> explain) {
    ImportReport report = new ImportReport(file);
    List<String> orderIds = file.saleIds();
    Runnable step = progress.begin("Placing", orderIds.size());
    try {
      lastEnded = SteadyClock.now();
      for (int from = 0; from < orderIds.size() && !atStandstill(); from += MAX_UNDER_WAY) {
        List<String> batch =
            orderIds.subList(from, Math.min(orderIds.size(), from + MAX_UNDER_WAY));
        ConcurrentCalls.each(
            send(batch, report),
            this::awaitEnd,
            (orderId, order) -> {
              order.ifPresent(ended -> report.ended(ended, explain));
              step.run();
            });
      }
    } catch (UnreachableException e) {
      throw new UnreachableException(
          e.getMessage() + "\nImport the file again to finish. No order is placed twice.");
    }
    return report;
  }

  /** Returns the ids of the orders that were accepted. */
  private List<String> send(List<String> batch, ImportReport report) {
    List<String> accepted = new ArrayList<>();
    ConcurrentCalls.each(
        batch,
        this::send,
        (orderId, placing) -> {
          if (placing.refusal() == null) {
            report.accepted(placing.earlier());
            accepted.add(orderId);
          } else {
            report.turnedAway(orderId, placing.refusal());
          }
        });
    lastEnded = SteadyClock.now();
    return accepted;
  }

  private Placing send(String orderId) {
    try {
      return new Placing(
          orders.send(OrderApi.PLACE.with(OrderRequest.of(file.order(orderId)))).replayed(), null);
    } catch (RefusedException e) {
      if (ABOUT_ONE_ORDER.contains(e.status())) {
        return new Placing(false, e.getMessage());
      }
      throw e;
    }
  }

  private Optional<OrderView> awaitEnd(String orderId) {
    do {
      Client client = atStandstill() ? orders : orders.waiting(ONE_WAIT);
      OrderView order = client.call(OrderApi.READ.of(orderId));
      if (order.status().ended()) {
        lastEnded = atStandstill() ? lastEnded : SteadyClock.now();
        return Optional.of(order);
      }
    } while (!atStandstill());
    return Optional.empty();
  }

  private boolean atStandstill() {
    return SteadyClock.now().isAfter(lastEnded.plus(MAX_STANDSTILL));
  }
}
