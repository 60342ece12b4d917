package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.Operation;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The route to which a provider sends signed events in JSON.
 *
 * @param setting holds the secrets. Without any, the route is not served
 */
public record ProviderWebhook(
    Operation<byte[], ?> operation, String setting, Function<List<String>, Signatures> signatures) {

  /** One provider's way of signing, with the shop's secrets. */
  public interface Signatures {
    String header();

    boolean genuine(String signature, byte[] body);

    /** What else a signature needs, as the end of a sentence. */
    default String proviso() {
      return "";
    }
  }

  /** {@code hear} gets only the events that the provider has signed. */
  public void addTo(
      Api api,
      StepOrders orders,
      Settings settings,
      BiFunction<Request, JsonNode, CompletionStage<Reply>> hear) {
    List<String> secrets = settings.list(setting);
    if (!secrets.isEmpty()) {
      Signatures signed = signatures.apply(secrets);
      orders.passOn(signed.header());
      api.serve(operation, Access.PUBLIC, request -> hear.apply(request, eventIn(request, signed)));
    }
  }

  private JsonNode eventIn(Request request, Signatures signed) {
    String signature = requireNonNullElse(request.http().getHeader(signed.header()), "");
    if (!signed.genuine(signature, request.body())) {
      throw Problem.invalid(
          signed.header(),
          "must sign this body with %s%s. Nothing was done".formatted(setting, signed.proviso()));
    }
    try {
      return Json.read(request.body(), JsonNode.class);
    } catch (UncheckedIOException notJson) {
      throw new Problem(400, "The body must be the provider's event, in JSON. Nothing was done.");
    }
  }
}
