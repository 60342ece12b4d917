package dev.roundtrip.shipping.provider;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.schemas.Context.TRACKING_CODE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What an EasyPost shipment says of its label. */
record Shipment(JsonNode json) {
  private static final Set<String> WITH_THE_CARRIER =
      Set.of(
          "in_transit",
          "out_for_delivery",
          "available_for_pickup",
          "delivered",
          "return_to_sender",
          "failure");

  /** {@code not_applicable} is a carrier that bills on scan, so an unused label costs nothing. */
  private static final Set<String> VOIDED = Set.of("submitted", "refunded", "not_applicable");

  String id() {
    return ProviderResponse.required(json, "id");
  }

  Outcome standing() {
    if (!json.hasNonNull("postage_label") && !json.hasNonNull("tracking_code")) {
      return new Outcome.Open(references());
    }
    if (WITH_THE_CARRIER.contains(json.path("tracker").path("status").asText())) {
      return new Outcome.Irreversible(references());
    }
    return VOIDED.contains(json.path("refund_status").asText())
        ? new Outcome.Undone(references())
        : new Outcome.Done(references());
  }

  boolean labelYoungerThan(Duration age) {
    String bought = json.path("postage_label").path("created_at").textValue();
    return bought != null && Instant.parse(bought).plus(age).isAfter(SteadyClock.now());
  }

  Map<String, String> references() {
    Map<String, String> references = new HashMap<>(Map.of(SHIPMENT_ID, id()));
    ProviderResponse.token(json, "tracking_code")
        .ifPresent(code -> references.put(TRACKING_CODE, code));
    return references;
  }
}
