package dev.roundtrip.shipping.provider;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.schemas.Context.TRACKING_CODE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What an EasyPost shipment says of its label. */
record EasyPostShipment(JsonNode json) {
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
    if (withTheCarrier()) {
      return new Outcome.Irreversible(references());
    }
    return VOIDED.contains(json.path("refund_status").asText())
        ? new Outcome.Undone(references())
        : new Outcome.Done(references());
  }

  Outcome review() {
    return withTheCarrier() ? new Outcome.Found(Facts.ofScan(tracking())) : standing();
  }

  /** Absent from a shipment that somebody else made in this account. */
  Optional<String> orderId() {
    return Optional.ofNullable(json.path("reference").textValue()).filter(id -> !id.isEmpty());
  }

  /** The shipment's own status can stay {@code unknown}, so this is its tracker's. */
  private String tracking() {
    return json.path("tracker").path("status").asText();
  }

  boolean withTheCarrier() {
    return isScan(tracking());
  }

  static boolean isScan(String trackerStatus) {
    return WITH_THE_CARRIER.contains(trackerStatus);
  }

  /** Whether scans are still to be expected. */
  boolean onItsWay() {
    return !tracking().equals("delivered") && !(standing() instanceof Outcome.Undone);
  }

  boolean voidRejected() {
    return json.path("refund_status").asText().equals("rejected");
  }

  /** In seconds. */
  long createdAt() {
    return Instant.parse(json.path("created_at").asText()).getEpochSecond();
  }

  /** When its tracker last changed, in seconds. */
  long trackedAt() {
    return Instant.parse(json.path("tracker").path("updated_at").asText()).getEpochSecond();
  }

  /** Where the label's file is, if EasyPost has made it in this format. */
  Optional<String> labelUrl(LabelFormat format) {
    JsonNode label = json.path("postage_label");
    boolean original = label.path("label_file_type").asText().equals(format.mediaType());
    String field = original ? "label_url" : "label_" + format.extension() + "_url";
    return Optional.ofNullable(label.path(field).textValue());
  }

  boolean labelYoungerThan(Duration age) {
    String bought = json.path("postage_label").path("created_at").textValue();
    return bought != null && Instant.parse(bought).plus(age).isAfter(SteadyClock.now());
  }

  Map<String, String> references() {
    Map<String, String> references = new HashMap<>(Map.of(SHIPMENT_ID, id()));
    ProviderResponse.token(json, "tracking_code")
        .ifPresent(code -> references.put(TRACKING_CODE, code));
    ProviderResponse.token(json.path("selected_rate"), "carrier")
        .ifPresent(name -> references.put(Context.CARRIER, name));
    Optional.ofNullable(json.path("tracker").path("public_url").textValue())
        .ifPresent(page -> references.put(Context.TRACKING_URL, page));
    return references;
  }
}
