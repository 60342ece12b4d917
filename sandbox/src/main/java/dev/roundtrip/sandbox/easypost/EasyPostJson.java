package dev.roundtrip.sandbox.easypost;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.sandbox.core.CarrierEvent;
import dev.roundtrip.sandbox.core.Rate;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.sandbox.label.LabelRoutes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The carrier's records as EasyPost's objects. */
final class EasyPostJson {
  static final String EVENT_PREFIX = "evt_";

  private static final String TWO_CURRENCIES = "000-0002";

  /** Why no rate is quoted, by the postal code that asks for it. */
  private static final Map<String, String> RATING_FAILURES =
      Map.of(
          "000-0401", "Invalid Access License number",
          "000-0429", "Too Many Requests",
          "000-0504", "No rate response received.");

  private EasyPostJson() {}

  /** {@code origin} is the sandbox's own address, at which the label's files are. */
  static ObjectNode shipment(Shipment shipment, String origin) {
    Shipment.Booking booking = shipment.booked();
    String created = time(booking.createdAt());
    ObjectNode json =
        object("Shipment", shipment.id())
            .put("created_at", created)
            .put("reference", shipment.orderId())
            .put("is_return", booking.isReturn())
            .put("status", "unknown")
            .put("refund_status", refundStatus(shipment))
            .putNull("tracking_code")
            .putNull("selected_rate")
            .putNull("postage_label")
            .putNull("tracker");
    json.putArray("messages");
    json.putObject("options").put("print_custom_1", booking.part());
    json.set("rates", rates(shipment));
    if (shipment.hasLabel()) {
      json.put("tracking_code", shipment.trackingCode());
      json.set("selected_rate", rate(shipment, booking.rate()));
      json.set("tracker", tracker(shipment));
      json.putObject("postage_label")
          .put("object", "PostageLabel")
          .put("created_at", created)
          .put("label_file_type", LabelFormat.PNG.mediaType())
          .put("label_url", origin + LabelRoutes.pathOf(shipment, LabelFormat.PNG))
          .putNull("label_pdf_url")
          .putNull("label_zpl_url");
    }
    return json;
  }

  /** Only the format that was asked for gets an address of its own. */
  static ObjectNode converted(Shipment label, LabelFormat format, String origin) {
    ObjectNode json = shipment(label, origin);
    if (format != LabelFormat.PNG) {
      json.withObject("/postage_label")
          .put("label_" + format.extension() + "_url", origin + LabelRoutes.pathOf(label, format));
    }
    return json;
  }

  private static @Nullable String refundStatus(Shipment shipment) {
    if (shipment.voidVerdict() != null) {
      return shipment.voidVerdict().spelling();
    }
    return shipment.status() == Shipment.Status.VOIDED ? "submitted" : null;
  }

  private static ObjectNode tracker(Shipment label) {
    Shipment.Scan last = label.lastScan();
    ObjectNode json =
        object("Tracker", label.id().replace(Shipment.ID_PREFIX, "trk_"))
            .put("shipment_id", label.id())
            .put("tracking_code", label.trackingCode())
            .put("carrier", label.booked().rate().carrier())
            .put("status", last == null ? "pre_transit" : last.status().spelling())
            .put("created_at", time(label.booked().createdAt()))
            .put("updated_at", time(last == null ? label.booked().createdAt() : last.time()));
    ArrayNode details = json.putArray("tracking_details");
    for (Shipment.Scan scan : label.journey()) {
      details
          .addObject()
          .put("object", "TrackingDetail")
          .put("status", scan.status().spelling())
          .put("datetime", time(scan.time()));
    }
    return json;
  }

  /** As it is listed, when it does not say what it is about. */
  static ObjectNode event(CarrierEvent event) {
    return object("Event", event.id().replace(CarrierEvent.ID_PREFIX, EVENT_PREFIX))
        .put("created_at", time(event.time()))
        .put("description", event.isScan() ? "tracker.updated" : "refund.successful");
  }

  static ObjectNode eventWithResult(CarrierEvent event) {
    Shipment label = event.shipment();
    return event(event)
        .set(
            "result",
            event.isScan()
                ? tracker(label)
                : refund(label.id().replace(Shipment.ID_PREFIX, "rfnd_"), label));
  }

  static ObjectNode refund(String id, Shipment label) {
    return object("Refund", id).put("shipment_id", label.id()).put("status", refundStatus(label));
  }

  private static ObjectNode object(String type, String id) {
    return Json.MAPPER.createObjectNode().put("id", id).put("object", type).put("mode", "test");
  }

  private static String time(long millis) {
    return Instant.ofEpochSecond(millis / 1000).toString();
  }

  /** A new shipment. As at EasyPost, a carrier's failure is a message in a success. */
  static ObjectNode rated(Shipment shipment, String postalCode) {
    ObjectNode json = shipment(shipment, "");
    String failure = RATING_FAILURES.get(postalCode);
    if (failure != null) {
      json.putArray("rates");
      json.putArray("messages")
          .addObject()
          .put("carrier", Rate.UPS_SELECT.carrier())
          .put("type", "rate_error")
          .put("message", failure);
    } else if (postalCode.equals(TWO_CURRENCIES)) {
      // The smallest number, and not the lowest price.
      json.withObject("/rates/" + List.of(Rate.values()).indexOf(Rate.UPS_SELECT))
          .put("currency", "GBP")
          .put("rate", "7.00");
    }
    return json;
  }

  static ArrayNode rates(Shipment shipment) {
    ArrayNode rates = Json.MAPPER.createArrayNode();
    Stream.of(Rate.values()).forEach(rate -> rates.add(rate(shipment, rate)));
    return rates;
  }

  private static ObjectNode rate(Shipment shipment, Rate rate) {
    return object("Rate", rateId(shipment, rate))
        .put("carrier", rate.carrier())
        .put("service", rate.service())
        .put("currency", "USD")
        .put("rate", rate.dollars());
  }

  static String rateId(Shipment shipment, Rate rate) {
    // Two carriers have a service named Priority.
    String name = rate == Rate.USPS_PRIORITY ? rate.carrier() + rate.service() : rate.service();
    return shipment.id().replace(Shipment.ID_PREFIX, "rate_" + name);
  }

  static Reply error(int status, String code, String message) {
    return Reply.json(
        status, Map.of("error", Map.of("code", code, "message", message, "errors", List.of())));
  }
}
