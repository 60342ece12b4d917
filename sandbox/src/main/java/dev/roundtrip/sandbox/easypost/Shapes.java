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
  private record Price(String carrier, String service, String dollars) {}

  private static final String UPS = "UPSDAP";
  private static final String TWO_CURRENCIES = "000-0002";

  /** Why no rate is quoted, by the postal code that asks for it. */
  private static final Map<String, String> RATING_FAILURES =
      Map.of(
          "000-0401", "Invalid Access License number",
          "000-0429", "Too Many Requests",
          "000-0504", "No rate response received.");

  /** The cheapest is neither first, nor first when prices are compared as text. */
  private static final List<Price> PRICES =
      List.of(
          new Price("Sandbox", "Express", "31.25"),
          new Price("Sandbox", "Ground", "7.40"),
          new Price("Sandbox", "Priority", "10.15"),
          new Price(UPS, "3DaySelect", "12.80"));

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

  /** A new shipment. As at EasyPost, a carrier's failure is a message in a success. */
  static ObjectNode rated(Shipment shipment, String postalCode) {
    ObjectNode json = shipment(shipment);
    String failure = RATING_FAILURES.get(postalCode);
    if (failure != null) {
      json.putArray("rates");
      json.putArray("messages")
          .addObject()
          .put("carrier", UPS)
          .put("type", "rate_error")
          .put("message", failure);
    } else if (postalCode.equals(TWO_CURRENCIES)) {
      // The smallest number, and not the lowest price.
      json.withObject("/rates/" + (PRICES.size() - 1)).put("currency", "GBP").put("rate", "7.00");
    }
    return json;
  }

  static ArrayNode rates(Shipment shipment) {
    ArrayNode rates = Json.MAPPER.createArrayNode();
    PRICES.forEach(
        price ->
            rates
                .addObject()
                .put("id", shipment.id().replace(Shipment.ID_PREFIX, "rate_" + price.service()))
                .put("object", "Rate")
                .put("carrier", price.carrier())
                .put("service", price.service())
                .put("currency", "USD")
                .put("rate", price.dollars()));
    return rates;
  }

  static Reply error(int status, String code, String message) {
    return Reply.json(
        status, Map.of("error", Map.of("code", code, "message", message, "errors", List.of())));
  }
}
