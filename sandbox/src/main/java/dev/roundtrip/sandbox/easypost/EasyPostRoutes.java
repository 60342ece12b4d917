package dev.roundtrip.sandbox.easypost;

import static dev.roundtrip.sandbox.easypost.EasyPostJson.error;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Gate;
import dev.roundtrip.sandbox.core.Rate;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.sandbox.core.Shipment.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The routes at which an EasyPost client finds the sandbox's carrier. Unlike EasyPost, it needs no
 * sender and no parcel, so that it can be tried without settings.
 */
public final class EasyPostRoutes {
  private static final Reply OUTAGE =
      error(503, "SERVICE_UNAVAILABLE", "The sandbox is down, as it was asked to be.");
  private static final Reply NO_LABEL =
      error(422, "SHIPMENT.POSTAGE.REQUIRED", "There is no label.");
  private static final List<String> CUSTOMS_FIELDS =
      List.of("description", "quantity", "origin_country", "value", "weight");

  private final Carrier carrier;
  private final Faults faults;
  private final Gate gate;
  private final Set<String> beingBought = ConcurrentHashMap.newKeySet();

  public EasyPostRoutes(Carrier carrier, Faults faults, Gate gate) {
    this.carrier = carrier;
    this.faults = faults;
    this.gate = gate;
  }

  public void addTo(Api api) {
    api.foreign("POST", "/v2/shipments", Access.PUBLIC, guarded(request -> create(request).now()));
    Lists lists = new Lists(carrier);
    api.foreign("GET", "/v2/shipments", Access.PUBLIC, listed(lists::shipments));
    api.foreign("GET", "/v2/refunds", Access.PUBLIC, listed(lists::refunds));
    api.foreign("GET", "/v2/events", Access.PUBLIC, listed(lists::events));
    api.foreign("GET", "/v2/shipments/{id}", Access.PUBLIC, named(this::retrieve));
    api.foreign("GET", "/v2/shipments/{id}/label", Access.PUBLIC, named(this::convert));
    api.foreign("POST", "/v2/shipments/{id}/buy", Access.PUBLIC, named(this::buy));
    api.foreign("POST", "/v2/shipments/{id}/refund", Access.PUBLIC, named(this::refund));
    api.foreign(
        "POST",
        "/v2/shipments/{id}/rerate",
        Access.PUBLIC,
        named((known, request) -> Reply.ok(Map.of("rates", EasyPostJson.rates(known))).now()));
  }

  private Reply create(Request request) {
    JsonNode asked = body(request).path("shipment");
    if (!asked.path("to_address").isObject()) {
      return error(422, "PARAMETER.REQUIRED", "shipment.to_address is required.");
    }
    String postalCode = asked.at("/to_address/zip").asText();
    JsonNode customs = asked.at("/customs_info/customs_items");
    if (customs.isEmpty() && postalCode.equals(Shipment.CUSTOMS_POSTAL_CODE)) {
      return error(422, "SHIPMENT.CUSTOMS_INFO.REQUIRED", "This parcel needs customs_info.");
    }
    if (!customs
        .valueStream()
        .allMatch(item -> CUSTOMS_FIELDS.stream().allMatch(item::hasNonNull))) {
      return error(422, "PARAMETER.REQUIRED", "Each customs item needs " + CUSTOMS_FIELDS + ".");
    }
    Shipment.Booking booking =
        new Shipment.Booking(
            carrier.now(),
            asked.at("/options/print_custom_1").textValue(),
            Rate.GROUND,
            asked.path("is_return").asBoolean(),
            customs.size());
    Shipment shipment =
        Shipment.open(carrier.newId(), asked.path("reference").asText(""), booking)
            .with(postalCode.equals(Shipment.REFUSED_POSTAL_CODE) ? Status.REFUSED : Status.OPEN);
    return Reply.json(201, EasyPostJson.rated(carrier.record(shipment), postalCode));
  }

  private CompletionStage<Reply> retrieve(Shipment known, Request request) {
    return read(FaultTarget.LOOKUP, () -> found(carrier.find(known.id()).orElse(known), request));
  }

  private CompletionStage<Reply> convert(Shipment known, Request request) {
    return read(
        FaultTarget.LOOKUP,
        () ->
            !known.hasLabel()
                ? NO_LABEL
                : LabelFormat.named(request.http().getParam("file_format", ""))
                    .map(format -> Reply.ok(EasyPostJson.converted(known, format, origin(request))))
                    .orElseGet(
                        () -> error(422, "PARAMETER.INVALID", "file_format is PDF, PNG or ZPL.")));
  }

  private Endpoint listed(Function<Request, Reply> list) {
    return guarded(request -> read(FaultTarget.SCANS, () -> list.apply(request)));
  }

  private CompletionStage<Reply> read(FaultTarget operation, Supplier<Reply> answer) {
    return faults.call(
        operation,
        answer,
        () -> error(400, "BAD_REQUEST", "The sandbox refuses to be read, as it was asked to."),
        () -> OUTAGE);
  }

  private static Reply found(Shipment shipment, Request request) {
    return Reply.ok(EasyPostJson.shipment(shipment, origin(request)));
  }

  /** The address by which the caller has reached the sandbox. */
  static String origin(Request request) {
    return request.http().scheme() + "://" + request.http().authority();
  }

  private CompletionStage<Reply> buy(Shipment known, Request request) {
    String rateId = body(request).at("/rate/id").asText();
    Optional<Rate> rate =
        Stream.of(Rate.values())
            .filter(it -> EasyPostJson.rateId(known, it).equals(rateId))
            .findAny();
    if (rate.isEmpty()) {
      return error(422, "SHIPMENT.MISSING_RATE", "rate.id is not a rate of this shipment.").now();
    }
    if (!beingBought.add(known.id())) {
      return error(409, "SHIPMENT.PURCHASE.IN_PROGRESS", "This label is being bought.").now();
    }
    return faults.call(
        FaultTarget.LABEL,
        () -> purchase(known, open -> carrier.buy(open, rate.get()), request),
        () -> purchase(known, carrier::refuse, request),
        () -> OUTAGE,
        () -> beingBought.remove(known.id()));
  }

  private Reply purchase(Shipment known, UnaryOperator<Shipment> decide, Request request) {
    if (carrier.find(known.id()).orElse(known).hasLabel()) {
      return error(422, "SHIPMENT.POSTAGE.EXISTS", "This shipment has a label already.");
    }
    Shipment after = decide.apply(known);
    return after.hasLabel()
        ? found(after, request)
        : error(422, "SHIPMENT.POSTAGE.FAILURE", "The carrier refuses this shipment.");
  }

  private CompletionStage<Reply> refund(Shipment known, Request request) {
    return faults.call(
        FaultTarget.VOID,
        () -> afterVoiding(carrier.voidLabel(known), request),
        () -> error(422, "SHIPMENT.REFUND.FAILURE", "The carrier refuses to void this label."),
        () -> OUTAGE);
  }

  private static Reply afterVoiding(Shipment shipment, Request request) {
    return switch (shipment.status()) {
      case VOIDED -> found(shipment, request);
      case SCANNED -> error(422, "SHIPMENT.REFUND.UNAVAILABLE", "The parcel has been shipped.");
      case OPEN, REFUSED, BOUGHT -> NO_LABEL;
    };
  }

  private Endpoint named(BiFunction<Shipment, Request, CompletionStage<Reply>> endpoint) {
    return guarded(
        request ->
            carrier
                .find(request.id("id"))
                .map(shipment -> endpoint.apply(shipment, request))
                .orElseGet(() -> error(404, "NOT_FOUND", "No shipment has this id.").now()));
  }

  private Endpoint guarded(Endpoint endpoint) {
    return request -> {
      if (!Gate.hasKey(request.http().getHeader("Authorization"))) {
        return error(401, "APIKEY.INACTIVE", "Send any test key.").now();
      }
      return gate.hasRoom("easypost", endpoint)
          ? endpoint.answer(request)
          : error(429, "RATE_LIMITED", "Too many requests.").now();
    };
  }

  private static JsonNode body(Request request) {
    try {
      return Json.MAPPER.readTree(request.body());
    } catch (IOException e) {
      throw new Problem(400, "The body is not valid JSON.");
    }
  }
}
