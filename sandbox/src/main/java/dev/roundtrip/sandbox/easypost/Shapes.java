package dev.roundtrip.sandbox.easypost;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Shipment;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The carrier's records as EasyPost's objects. */
final class Shapes {
  /** The cheapest is neither first, nor first when prices are compared as text. */
  private static final List<Map.Entry<String, String>> PRICES =
      List.of(
          Map.entry("Express", "31.25"),
          Map.entry("Ground", "7.40"),
          Map.entry("Priority", "10.15"));

  private Shapes() {}

  static ObjectNode shipment(Shipment shipment) {
    String created = Instant.ofEpochSecond(Books.timeOf(shipment.id()) / 1000).toString();
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("id", shipment.id())
            .put("object", "Shipment")
            .put("mode", "test")
            .put("created_at", created)
            .put("reference", shipment.orderId())
            .put("refund_status", shipment.status() == Shipment.Status.VOIDED ? "submitted" : null)
            .putNull("tracking_code")
            .putNull("postage_label")
            .putNull("tracker");
    json.putArray("messages");
    json.set("rates", rates(shipment));
    if (shipment.hasLabel()) {
      json.put("tracking_code", shipment.trackingCode());
      json.putObject("postage_label").put("object", "PostageLabel").put("created_at", created);
      json.putObject("tracker")
          .put("object", "Tracker")
          .put(
              "status",
              shipment.status() == Shipment.Status.SCANNED ? "in_transit" : "pre_transit");
    }
    return json;
  }

  static ArrayNode rates(Shipment shipment) {
    ArrayNode rates = Json.MAPPER.createArrayNode();
    PRICES.forEach(
        price ->
            rates
                .addObject()
                .put("id", shipment.id().replace(Shipment.ID_PREFIX, "rate_" + price.getKey()))
                .put("object", "Rate")
                .put("carrier", "Sandbox")
                .put("service", price.getKey())
                .put("currency", "USD")
                .put("rate", price.getValue()));
    return rates;
  }

  static Reply error(int status, String code, String message) {
    return Reply.json(
        status, Map.of("error", Map.of("code", code, "message", message, "errors", List.of())));
  }
}
