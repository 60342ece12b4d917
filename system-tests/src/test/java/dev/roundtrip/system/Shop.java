package dev.roundtrip.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.awaitility.core.ConditionFactory;

/** Roundtrip as a shop sees it: over HTTP. */
public final class Shop {
  public static final String DECLINED_CARD = "pm_card_chargeDeclined";
  public static final String REFUSED_POSTAL_CODE = "000-0000";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** An HTTP answer. */
  public record Answer(int status, HttpHeaders headers, String text) {
    public JsonNode json() {
      return Json.read(text.getBytes(UTF_8), JsonNode.class);
    }

    /** The body of an answer that must have been a success. */
    public JsonNode ok() {
      assertThat(status).as(text).isBetween(200, 202);
      return json();
    }
  }

  private final String url;
  private final List<String> headers;

  public Shop(String url, String... headers) {
    this.url = url;
    this.headers = List.of(headers);
  }

  /** Generous, because the machine may be busy; a passing test never waits it out. */
  public static ConditionFactory eventually() {
    return await()
        .atMost(Duration.ofSeconds(90))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50));
  }

  /** An order of 5,000 yen that the sandbox charges and ships. */
  public static ObjectNode order(String orderId, String sku, int quantity) {
    ObjectNode order =
        Json.MAPPER
            .createObjectNode()
            .put("orderId", orderId)
            .put("amount", 5000)
            .put("currency", "JPY")
            .put("paymentMethod", "pm_card_visa");
    order.putArray("lines").addObject().put("sku", sku).put("quantity", quantity);
    order
        .putObject("shippingAddress")
        .put("name", "Test Customer")
        .put("line1", "1-1 Test")
        .put("city", "Tokyo")
        .put("postalCode", "100-0001")
        .put("country", "JP");
    return order;
  }

  public static ObjectNode unshippable(ObjectNode order) {
    order.withObjectProperty("shippingAddress").put("postalCode", REFUSED_POSTAL_CODE);
    return order;
  }

  public static Stream<JsonNode> each(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  public String url() {
    return url;
  }

  /** The same shop, with one more header on every request. */
  public Shop with(String header, String value) {
    return new Shop(
        url, Stream.concat(headers.stream(), Stream.of(header, value)).toArray(String[]::new));
  }

  /** The same shop, waiting for each outcome. */
  public Shop waiting() {
    return with("Prefer", "wait=90");
  }

  public CompletableFuture<Answer> send(String method, String path, Object body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", "application/json")
            .method(
                method,
                body instanceof String text
                    ? BodyPublishers.ofString(text)
                    : BodyPublishers.ofByteArray(Json.bytes(body)));
    for (int at = 0; at < headers.size(); at += 2) {
      request.setHeader(headers.get(at), headers.get(at + 1));
    }
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
        .thenApply(
            response -> new Answer(response.statusCode(), response.headers(), response.body()));
  }

  public Answer get(String path) {
    return send("GET", path, "").join();
  }

  public Answer put(String path, Object body) {
    return send("PUT", path, body).join();
  }

  public Answer post(String path, Object body) {
    return send("POST", path, body).join();
  }

  /** Places an order and returns its view once it has ended. */
  public JsonNode place(JsonNode order) {
    return waiting().post("/orders", order).ok();
  }

  /** Sends the orders together, and returns each one's answer. */
  public List<JsonNode> placeAll(Stream<? extends JsonNode> orders) {
    return orders.map(order -> send("POST", "/orders", order)).toList().stream()
        .map(answer -> answer.join().ok())
        .toList();
  }

  public JsonNode view(String orderId) {
    return get("/orders/" + orderId).ok();
  }

  /** The order's view, once the condition holds of it. */
  public JsonNode awaitView(String orderId, Predicate<JsonNode> condition) {
    return eventually().until(() -> view(orderId), condition);
  }

  public List<String> eventTypes(String orderId) {
    return each(get("/orders/" + orderId + "/events").ok().get("events"))
        .map(event -> event.get("type").asText())
        .toList();
  }

  public void setStock(String sku, long onHand) {
    put("/stock/" + sku, Map.of("onHand", onHand)).ok();
  }

  public JsonNode stock(String sku) {
    return get("/stock/" + sku).ok();
  }

  public long available(String sku) {
    return stock(sku).get("available").asLong();
  }

  /** Replaces the sandbox's faults. Single quotes stand for double ones. */
  public void faults(String json) {
    put("/sandbox/faults", json.replace('\'', '"')).ok();
  }

  /**
   * The ledger's {@code charges}, {@code refunds} or {@code labels} for order ids with a prefix.
   */
  public List<JsonNode> ledger(String list, String orderIdPrefix) {
    return each(get("/sandbox/ledger").ok().get(list))
        .filter(entry -> entry.get("orderId").asText().startsWith(orderIdPrefix))
        .toList();
  }
}
