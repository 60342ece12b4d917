package dev.roundtrip.system.steps;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.roundtrip.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An endpoint as a shop would write it from docs/steps.md, with at most one flaw. An order's id
 * says what becomes of it.
 */
final class ShopsEndpoint implements AutoCloseable {
  static final String KEY = "shared-secret";

  /** A mistake that an endpoint's author might make. */
  enum Flaw {
    NONE,
    ACTS_ON_EVERY_REPEAT,
    UNDOES_ON_EVERY_REPEAT,
    FORGETS_AN_EARLY_UNDO,
    LOOKS_UP_NOTHING,
    TAKES_ANY_KEY,
    ANSWERS_IN_PROSE
  }

  private record Entry(String state, Map<String, String> references, String code) {}

  private static final Entry NONE = new Entry("none", Map.of(), null);

  static {
    // Otherwise each answer waits 40 ms between its head and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final Flaw flaw;
  private final Map<String, Entry> entries = new HashMap<>();
  private final List<JsonNode> executed = new CopyOnWriteArrayList<>();
  private final List<String> effects = new CopyOnWriteArrayList<>();

  ShopsEndpoint(Flaw flaw) throws IOException {
    this.flaw = flaw;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** What it really did for an order, such as "points done". */
  List<String> effectsOn(String orderId) {
    return effects.stream()
        .filter(effect -> effect.startsWith(orderId + " "))
        .map(effect -> effect.substring(orderId.length() + 1))
        .toList();
  }

  /** The body of a step's first call to execute an order. */
  JsonNode request(String step, String orderId) {
    return executed.stream()
        .filter(
            call ->
                call.get("step").asText().equals(step)
                    && call.get("orderId").asText().equals(orderId))
        .findFirst()
        .orElseThrow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (flaw != Flaw.TAKES_ANY_KEY
          && !("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.sendResponseHeaders(401, -1);
        return;
      }
      JsonNode call = Json.MAPPER.readTree(exchange.getRequestBody());
      String route = exchange.getRequestURI().getPath();
      Entry entry =
          entries.compute(
              call.get("key").asText(),
              (key, known) -> next(route, call, requireNonNullElse(known, NONE)));
      byte[] answer =
          Json.bytes(flaw == Flaw.LOOKS_UP_NOTHING && route.equals("/lookup") ? NONE : entry);
      boolean lost = call.get("orderId").asText().contains("UNHEARD") && !route.equals("/undo");
      exchange.sendResponseHeaders(lost ? 500 : 200, answer.length);
      exchange.getResponseBody().write(answer);
    }
  }

  private Entry next(String route, JsonNode call, Entry entry) {
    return switch (route) {
      case "/execute" -> execute(call, entry);
      case "/undo" -> undo(call, entry);
      default -> entry;
    };
  }

  private Entry execute(JsonNode call, Entry entry) {
    executed.add(call);
    String orderId = call.get("orderId").asText();
    if (!entry.state().matches(flaw == Flaw.ACTS_ON_EVERY_REPEAT ? "none|done" : "none|pending")) {
      return entry;
    } else if (entry.state().equals("none") && orderId.contains("SLOW")) {
      return new Entry("pending", Map.of(), null);
    } else if (orderId.contains("NO-" + call.get("step").asText())
        || call.get("amount").asLong() == 1) {
      return new Entry(
          "refused", Map.of(), orderId.contains("PROSE") ? "Jane Doe is banned" : "no_thanks");
    }
    String id = effect(call, "done");
    return new Entry(
        "done",
        flaw == Flaw.ANSWERS_IN_PROSE || orderId.contains("PROSE")
            ? Map.of("paymentId", id, "note", "Jane Doe of 1-1 Test")
            : Map.of("paymentId", id, "trackingCode", "track_" + id),
        null);
  }

  private Entry undo(JsonNode call, Entry entry) {
    if (entry.state().matches("none|pending")) {
      return flaw == Flaw.FORGETS_AN_EARLY_UNDO ? entry : new Entry("refused", Map.of(), null);
    } else if (call.get("orderId").asText().contains("STUBBORN")
        && call.get("attempt").asInt() == 1) {
      return new Entry("done", entry.references(), "already_spent");
    }
    return entry.state().matches(flaw == Flaw.UNDOES_ON_EVERY_REPEAT ? "done|undone" : "done")
        ? new Entry("undone", Map.of("refundId", effect(call, "undone")), null)
        : entry;
  }

  private String effect(JsonNode call, String what) {
    effects.add(call.get("orderId").asText() + " " + call.get("step").asText() + " " + what);
    return "own_" + effects.size();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
