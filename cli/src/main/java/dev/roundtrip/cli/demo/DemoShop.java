package dev.roundtrip.cli.demo;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running shop that the scenes play in, and whether all their checks have held. */
final class DemoShop {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);
  private static final int MAX_PROSE_WIDTH = 88;

  private final Settings settings;
  private final Client client;
  private final PrintWriter out;
  private final PrintWriter err;
  private boolean allChecksHeld = true;

  DemoShop(String url, PrintWriter out, PrintWriter err) {
    this.settings = Settings.of(Map.of("url", url));
    this.client = Client.of(settings, Route.ORDER);
    this.out = out;
    this.err = err;
  }

  Settings settings() {
    return settings;
  }

  /** Reaches every service, and the sandbox. */
  Client client() {
    return client;
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  /** A paragraph of explanation. */
  void say(String text) {
    text.replaceAll("(.{1," + MAX_PROSE_WIDTH + "})(?: |$)", "  $1\n")
        .lines()
        .forEach(out::println);
    out.println();
  }

  /** Prints a claim with a tick or a cross. One cross makes the demo exit with a fault. */
  void check(boolean holds, String claim) {
    out.println(
        "  " + (holds ? Colour.GREEN.paint("✓ " + claim) : Colour.RED.paint("✗ NOT SO: " + claim)));
    allChecksHeld &= holds;
  }

  boolean allChecksHeld() {
    return allChecksHeld;
  }

  /** Asks until the answer is the one awaited or patience runs out, and returns the last. */
  <A> A await(Call<A> call, Predicate<A> awaited) {
    Instant giveUp = SteadyClock.now().plus(PATIENCE);
    A answer = client.call(call);
    while (!awaited.test(answer) && SteadyClock.now().isBefore(giveUp)) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      answer = client.call(call);
    }
    return answer;
  }

  void setStock(String sku, long onHand) {
    client.call(StockApi.SET.with(StockCount.of(onHand), sku));
  }

  /** Places the order, and returns it once it has ended or waits for its buyer. */
  OrderView place(NewOrder order) {
    return client.waiting(PATIENCE).call(OrderApi.PLACE.with(order));
  }

  /** Every order, the newest first. */
  Stream<OrderView> orders() {
    return client.list(OrderApi.LIST.of().where(Parameter.LIMIT, Page.MAX_ITEMS));
  }

  static NewOrder order(
      String orderId, LineItem line, long yen, @Nullable String card, String postalCode) {
    ShippingAddress address =
        ShippingAddress.of("Test Customer", "1-1 Test", "Tokyo", postalCode, "JP");
    return NewOrder.of(orderId, List.of(line), yen, "JPY", card, address);
  }
}
