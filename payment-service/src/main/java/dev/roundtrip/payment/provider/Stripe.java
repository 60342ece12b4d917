package dev.roundtrip.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.provider.EffectOwners;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stripe's conventions: forms, idempotency keys, paged lists and kinds of error. */
final class Stripe {
  static final String ORDER_ID = "order_id";

  private static final Map<String, String> VERSION = Map.of("Stripe-Version", "2026-07-29.dahlia");
  private static final Set<String> SHOPS_FAULTS =
      Set.of(
          "account_invalid",
          "api_key_expired",
          "livemode_mismatch",
          "parameter_missing",
          "parameter_unknown",
          "secret_key_required",
          "testmode_charges_only");

  private final ProviderClient client;
  private final EffectOwners owners =
      new EffectOwners(id -> intent(id, Map.of()).thenApply(StripeEvent::orderIdOf));

  Stripe(ProviderClient client) {
    this.client = client;
  }

  CompletionStage<JsonNode> get(String path) {
    return client.get("/v1" + path, VERSION).thenApply(ProviderResponse::orTrouble);
  }

  CompletionStage<JsonNode> intent(String id, Map<String, String> options) {
    return get("/payment_intents/" + id + (options.isEmpty() ? "" : "?" + encode(options)));
  }

  CompletionStage<ProviderResponse> post(
      String path, @Nullable String idempotencyKey, Map<String, String> form) {
    Map<String, String> headers = new HashMap<>(VERSION);
    headers.put("Content-Type", "application/x-www-form-urlencoded");
    if (idempotencyKey != null) {
      headers.put("Idempotency-Key", idempotencyKey);
    }
    return client
        .post("/v1" + path, headers, encode(form).getBytes(UTF_8))
        .thenApply(
            answer -> {
              if (SHOPS_FAULTS.contains(answer.code())) {
                throw Trouble.shopsFault(answer.code());
              }
              return answer;
            });
  }

  /** All of a list's items, newest first. */
  CompletionStage<List<JsonNode>> list(String path, Map<String, String> filter) {
    List<JsonNode> items = new ArrayList<>();
    return visit(path, filter, items::add).thenApply(all -> items);
  }

  /** Shows a list's items to the visitor, newest first, until it answers false. */
  CompletionStage<?> visit(String path, Map<String, String> filter, Predicate<JsonNode> visitor) {
    return visitFrom(path, filter, "", visitor);
  }

  private CompletionStage<Boolean> visitFrom(
      String path, Map<String, String> filter, String after, Predicate<JsonNode> visitor) {
    return page(path, filter, after)
        .thenCompose(
            page ->
                page.items().stream().allMatch(visitor) && page.next().isPresent()
                    ? visitFrom(path, filter, page.next().get(), visitor)
                    : completedFuture(true));
  }

  /**
   * Some of a list's items, newest first.
   *
   * @param next the id after which more follow
   * @param time by Stripe's clock, if it says
   */
  record ListPage(List<JsonNode> items, Optional<String> next, Instant time) {}

  /** {@code after} is empty for the first page. */
  CompletionStage<ListPage> page(String path, Map<String, String> filter, String after) {
    String paging = after.isEmpty() ? "" : "&starting_after=" + after;
    return client
        .get("/v1" + path + "?limit=100&" + encode(filter) + paging, VERSION)
        .thenApply(
            answer -> {
              if (!answer.orTrouble().path("data").isArray()) {
                throw ProviderResponse.malformed();
              }
              List<JsonNode> items = answer.body().path("data").valueStream().toList();
              Optional<String> last =
                  items.stream()
                      .map(item -> ProviderResponse.required(item, "id"))
                      .reduce((one, next) -> next);
              return new ListPage(
                  items,
                  last.filter(any -> answer.body().path("has_more").asBoolean()),
                  answer.time().orElseGet(SteadyClock::now));
            });
  }

  /** The order that an object names, or else the one that its payment names. */
  CompletionStage<Optional<String>> orderOf(Optional<String> named, Optional<String> paymentId) {
    return named.isPresent() || paymentId.isEmpty()
        ? completedFuture(named)
        : owners.of(paymentId.get());
  }

  /** A list as a form's fields. */
  static Map<String, String> listOf(String name, List<String> items) {
    return IntStream.range(0, items.size())
        .boxed()
        .collect(toMap(at -> name + "[" + at + "]", items::get));
  }

  /** An amount or a time without which the answer means nothing. */
  static long number(JsonNode object, String field) {
    if (!object.path(field).isIntegralNumber()) {
      throw ProviderResponse.malformed();
    }
    return object.path(field).longValue();
  }

  /** Whether Stripe has read the request and will not do it. */
  static boolean refuses(ProviderResponse answer) {
    String type = answer.error().path("type").asText();
    return (answer.status() == 400 || answer.status() == 402)
        && (type.equals("invalid_request_error") || type.equals("card_error"));
  }

  /**
   * Whether an earlier request had this key. Its stored answer may be out of date, and is withheld
   * if its options differed.
   */
  static boolean keyUsedBefore(ProviderResponse answer) {
    return "true".equals(answer.headers().get("Idempotent-Replayed"))
        || (answer.status() == 400
            && answer.error().path("type").asText().equals("idempotency_error"));
  }

  private static String encode(Map<String, String> form) {
    return new TreeMap<>(form)
        .entrySet().stream()
            .map(
                field ->
                    URLEncoder.encode(field.getKey(), UTF_8)
                        + "="
                        + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(joining("&"));
  }
}
