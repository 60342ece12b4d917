package dev.roundtrip.sandbox.easypost;

import static dev.roundtrip.sandbox.easypost.Shapes.error;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Gate;
import dev.roundtrip.sandbox.core.Operation;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.sandbox.core.Shipment.Status;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The routes at which an EasyPost client finds the sandbox's carrier. Unlike EasyPost, it needs no
 * sender and no parcel, so that it can be tried without settings.
 */
public final class EasyPostRoutes {
  private static final Reply OUTAGE =
      error(503, "SERVICE_UNAVAILABLE", "The sandbox is down, as it was asked to be.");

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
    api.foreign(
        "GET", "/v2/shipments/{id}", Access.PUBLIC, named((known, request) -> retrieve(known)));
    api.foreign("POST", "/v2/shipments/{id}/buy", Access.PUBLIC, named(this::buy));
    api.foreign(
        "POST",
        "/v2/shipments/{id}/refund",
        Access.PUBLIC,
        named((known, request) -> refund(known)));
    api.foreign(
        "POST",
        "/v2/shipments/{id}/rerate",
        Access.PUBLIC,
        named((known, request) -> Reply.ok(Map.of("rates", Shapes.rates(known))).now()));
  }

  private Reply create(Request request) {
    JsonNode asked = body(request).path("shipment");
    if (!asked.path("to_address").isObject()) {
      return error(422, "PARAMETER.REQUIRED", "shipment.to_address is required.");
    }
    String postalCode = asked.at("/to_address/zip").asText();
    boolean refused = postalCode.equals(Shipment.REFUSED_POSTAL_CODE);
    Shipment shipment =
        new Shipment(
            carrier.newId(),
            asked.path("reference").asText(""),
            refused ? Status.REFUSED : Status.OPEN);
    return Reply.json(201, Shapes.rated(carrier.record(shipment), postalCode));
  }

  private CompletionStage<Reply> retrieve(Shipment known) {
    return faults.call(
        Operation.LOOKUP,
        () -> Reply.ok(Shapes.shipment(carrier.find(known.id()).orElse(known))),
        () -> error(400, "BAD_REQUEST", "The sandbox refuses lookups, as it was asked to."),
        () -> OUTAGE);
  }

  private CompletionStage<Reply> buy(Shipment known, Request request) {
    String rate = body(request).at("/rate/id").asText();
    if (!Shapes.rates(known).findValuesAsText("id").contains(rate)) {
      return error(422, "SHIPMENT.MISSING_RATE", "rate.id is not a rate of this shipment.").now();
    }
    if (!beingBought.add(known.id())) {
      return error(409, "SHIPMENT.PURCHASE.IN_PROGRESS", "This label is being bought.").now();
    }
    return faults.call(
        Operation.LABEL,
        () -> purchase(known, carrier::buy),
        () -> purchase(known, carrier::refuse),
        () -> OUTAGE,
        () -> beingBought.remove(known.id()));
  }

  private Reply purchase(Shipment known, UnaryOperator<Shipment> decide) {
    if (carrier.find(known.id()).orElse(known).hasLabel()) {
      return error(422, "SHIPMENT.POSTAGE.EXISTS", "This shipment has a label already.");
    }
    Shipment after = decide.apply(known);
    return after.hasLabel()
        ? Reply.ok(Shapes.shipment(after))
        : error(422, "SHIPMENT.POSTAGE.FAILURE", "The carrier refuses this shipment.");
  }

  private CompletionStage<Reply> refund(Shipment known) {
    return faults.call(
        Operation.VOID,
        () -> afterVoiding(carrier.voidLabel(known)),
        () -> error(422, "SHIPMENT.REFUND.FAILURE", "The carrier refuses to void this label."),
        () -> OUTAGE);
  }

  private static Reply afterVoiding(Shipment shipment) {
    return switch (shipment.status()) {
      case VOIDED -> Reply.ok(Shapes.shipment(shipment));
      case SCANNED -> error(422, "SHIPMENT.REFUND.UNAVAILABLE", "The parcel has been shipped.");
      case OPEN, REFUSED, BOUGHT -> error(422, "SHIPMENT.POSTAGE.REQUIRED", "There is no label.");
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
      return gate.hasRoom("easypost")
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
