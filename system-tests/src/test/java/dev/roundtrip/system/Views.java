package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.each;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Reading an order's view and its events. */
final class Views {
  private Views() {}

  static String status(JsonNode view) {
    return view.get("status").asText();
  }

  static List<String> outstanding(JsonNode view) {
    return each(view.get("outstanding")).map(JsonNode::asText).toList();
  }

  static boolean needsAttention(JsonNode view) {
    return view.get("needsAttention").asBoolean();
  }

  /** It has this status, and nothing is outstanding. */
  static Predicate<JsonNode> endedAs(String status) {
    return view -> status(view).equals(status) && outstanding(view).isEmpty();
  }

  static void awaitEvent(Shop shop, String orderId, String type) {
    Shop.eventually().until(() -> shop.eventTypes(orderId), types -> types.contains(type));
  }

  static Instant timeOf(Shop shop, String orderId, String type) {
    return each(shop.get("/orders/" + orderId + "/events").ok().get("events"))
        .filter(event -> event.get("type").asText().equals(type))
        .map(event -> Instant.parse(event.get("time").asText()))
        .findFirst()
        .orElseThrow();
  }
}
