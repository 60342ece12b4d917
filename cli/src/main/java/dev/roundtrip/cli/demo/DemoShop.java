package dev.roundtrip.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.orders.OrderView;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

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
  JsonNode await(String path, Predicate<JsonNode> awaited) {
    Instant giveUp = Instant.now().plus(PATIENCE);
    JsonNode answer = client.get(path);
    while (!awaited.test(answer) && Instant.now().isBefore(giveUp)) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      answer = client.get(path);
    }
    return answer;
  }

  void setStock(String sku, long onHand) {
    client.put(Client.path("/stock/%s", sku), Map.of("onHand", onHand));
  }

  /** Places the order, and returns it once it has ended. */
  OrderView place(Order order) {
    return new OrderView(client.waiting(PATIENCE).post("/orders", order));
  }

  static Order order(String orderId, Line line, long yen, String card, String postalCode) {
    Order.Address address =
        new Order.Address("Test Customer", "1-1 Test", null, "Tokyo", null, postalCode, "JP", null);
    return new Order(
        orderId, List.of(line), yen, "JPY", Order.MAIN_WAREHOUSE, card, null, address, null);
  }
}
