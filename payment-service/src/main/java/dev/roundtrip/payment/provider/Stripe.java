package dev.roundtrip.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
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

  Stripe(ProviderClient client) {
    this.client = client;
  }

  CompletionStage<JsonNode> get(String path) {
    return client.get("/v1" + path, VERSION).thenApply(ProviderResponse::orTrouble);
  }

  CompletionStage<JsonNode> intent(String id) {
    return get("/payment_intents/" + id);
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

  /** A list's items, newest first, for as long as they are wanted. */
  CompletionStage<List<JsonNode>> list(
      String path, Map<String, String> filter, Predicate<JsonNode> wanted) {
    return collect(path + "?limit=100&" + encode(filter), "", wanted, new ArrayList<>());
  }

  private CompletionStage<List<JsonNode>> collect(
      String list, String paging, Predicate<JsonNode> wanted, List<JsonNode> items) {
    return get(list + paging)
        .thenCompose(
            page -> {
              if (!page.path("data").isArray()) {
                throw ProviderResponse.malformed();
              }
              String last = "";
              for (JsonNode item : page.path("data")) {
                last = ProviderResponse.required(item, "id");
                if (!wanted.test(item)) {
                  return completedFuture(items);
                }
                items.add(item);
              }
              return page.path("has_more").asBoolean() && !last.isEmpty()
                  ? collect(list, "&starting_after=" + last, wanted, items)
                  : completedFuture(items);
            });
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
