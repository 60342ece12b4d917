package dev.roundtrip.sandbox.label;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Operation;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.Ledger;
import dev.roundtrip.sandbox.SandboxApi;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import dev.roundtrip.sandbox.core.Shipment;
import dev.roundtrip.sandbox.core.Shipment.Tracking;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;

/** Plays the carrier's staff, and the host that keeps label files. No fault touches these calls. */
public final class LabelRoutes {
  private static final String FILES = "/sandbox/label-files/";

  private final Carrier carrier;

  public LabelRoutes(Carrier carrier) {
    this.carrier = carrier;
  }

  public static String pathOf(Shipment label, LabelFormat format) {
    return FILES + label.id() + "/label." + format.extension();
  }

  public void addTo(Api api) {
    serve(api, SandboxApi.SCAN, this::scan);
    serve(
        api,
        SandboxApi.DECIDE_VOID,
        (label, request) ->
            carrier.decideVoid(label, request.body(SandboxApi.VoidVerdict.class).status()));
    for (LabelFormat format : LabelFormat.values()) {
      String path = FILES + "{id}/label." + format.extension();
      api.foreign("GET", path, Access.PUBLIC, request -> file(request, format));
    }
  }

  private Shipment scan(Shipment label, Request request) {
    Tracking status =
        request.body().length == 0 ? null : request.body(SandboxApi.NewScan.class).status();
    return status == null && label.lastScan() != null
        ? label
        : carrier.scan(label, requireNonNullElse(status, Tracking.IN_TRANSIT));
  }

  /** As at EasyPost, the address alone admits, and it goes on working after a void. */
  private CompletionStage<Reply> file(Request request, LabelFormat format) {
    if (request.http().getHeader("Authorization") != null) {
      throw Problem.invalid("Authorization", "must not be sent to the host of a label's file");
    }
    Shipment label = labelOf(request);
    return CompletableFuture.supplyAsync(
        () -> Reply.of(200, format.mediaType(), LabelFiles.of(label, format)));
  }

  private void serve(
      Api api, Operation<?, Ledger.Label> operation, BiFunction<Shipment, Request, Shipment> act) {
    api.serve(
        operation,
        Access.OPERATE,
        request -> {
          try {
            return Reply.ok(Ledger.Label.of(act.apply(labelOf(request), request))).now();
          } catch (ProviderRefusal refusal) {
            throw new Problem(409, refusal.getMessage() + " Nothing was changed.");
          }
        });
  }

  private Shipment labelOf(Request request) {
    return carrier
        .find(request.id("id"))
        .filter(Shipment::hasLabel)
        .orElseThrow(() -> new Problem(404, "No label has this id. Use an order's shipmentId."));
  }
}
