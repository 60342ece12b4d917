package dev.roundtrip.sandbox.easypost;

import static dev.roundtrip.sandbox.easypost.EasyPostJson.error;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.CarrierEvent;
import dev.roundtrip.sandbox.core.ProviderClock;
import dev.roundtrip.sandbox.core.Shipment;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** EasyPost's lists. They go by when a thing was created, newest first, never by its changes. */
final class Lists {
  private static final Duration USUAL_SPAN = Duration.ofDays(30);
  private static final Duration EVENTS_KEPT = Duration.ofDays(14);

  private final Carrier carrier;

  Lists(Carrier carrier) {
    this.carrier = carrier;
  }

  Reply shipments(Request request) {
    return page(
        request,
        "shipments",
        carrier.shipmentsBefore(parameter(request, "before_id", "")).filter(Shipment::hasLabel),
        shipment -> shipment.booked().createdAt(),
        shipment -> EasyPostJson.shipment(shipment, EasyPostRoutes.origin(request)));
  }

  Reply refunds(Request request) {
    return page(
        request,
        "refunds",
        carrier.voidsBefore(parameter(request, "before_id", "")),
        Carrier.VoidRequest::time,
        asked -> EasyPostJson.refund(asked.id(), carrier.find(asked.shipmentId()).orElseThrow()));
  }

  Reply events(Request request) {
    String before = parameter(request, "before_id", "");
    long oldest = carrier.now() - EVENTS_KEPT.toMillis();
    return page(
        request,
        "events",
        carrier
            .eventsBefore(before.replace(EasyPostJson.EVENT_PREFIX, CarrierEvent.ID_PREFIX))
            .takeWhile(event -> event.time() >= oldest)
            .filter(event -> !event.isRejection()),
        CarrierEvent::time,
        EasyPostJson::event);
  }

  private <T> Reply page(
      Request request,
      String name,
      Stream<T> all,
      ToLongFunction<T> createdAt,
      Function<T, Object> shape) {
    Instant now = Instant.ofEpochMilli(carrier.now());
    String size = parameter(request, "page_size", "20");
    if (!size.matches("[1-9][0-9]?|100")) {
      return error(422, "PARAMETER.INVALID", "page_size must be from 1 to 100.");
    }
    Instant start;
    Instant end;
    try {
      start = Instant.parse(parameter(request, "start_datetime", now.minus(USUAL_SPAN).toString()));
      end =
          Instant.parse(
              parameter(request, "end_datetime", start.plus(USUAL_SPAN).plusSeconds(1).toString()));
    } catch (DateTimeParseException e) {
      return error(
          422, "PARAMETER.INVALID", "start_datetime and end_datetime must be times in ISO 8601.");
    }
    int wanted = Integer.parseInt(size);
    List<T> found =
        all.takeWhile(each -> !Instant.ofEpochMilli(createdAt.applyAsLong(each)).isBefore(start))
            .filter(each -> Instant.ofEpochMilli(createdAt.applyAsLong(each)).isBefore(end))
            .limit(wanted + 1L)
            .toList();
    List<Object> items = found.stream().limit(wanted).map(shape).toList();
    return ProviderClock.dated(
        Reply.ok(Map.of(name, items, "has_more", found.size() > wanted)), now.toEpochMilli());
  }

  private static String parameter(Request request, String name, String usual) {
    return requireNonNullElse(request.http().getParam(name), usual);
  }
}
