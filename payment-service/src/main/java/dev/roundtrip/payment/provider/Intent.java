package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Reads a PaymentIntent. It is no record, so that printing it shows no client secret. */
final class Intent {
  /** Only cards say how long they hold. The shortest hold that Stripe names is 4 days 18 hours. */
  private static final Duration SHORTEST_HOLD = Duration.ofDays(4);

  private final JsonNode json;

  Intent(JsonNode json) {
    this.json = json;
  }

  String id() {
    return ProviderResponse.required(json, "id");
  }

  String status() {
    return ProviderResponse.required(json, "status");
  }

  boolean succeeded() {
    return status().equals("succeeded");
  }

  boolean cancelled() {
    return status().equals("canceled");
  }

  Map<String, String> references() {
    return Map.of(PAYMENT_ID, id());
  }

  /** Less than its amount, if only a part was captured. */
  long received() {
    return Stripe.number(json, "amount_received");
  }

  /** Of a paid intent. Only money that was held can have been captured in part. */
  Map<String, String> noting(Work work, Map<String, String> references) {
    Context context = work.context();
    return context.capturesAtDispatch()
        ? work.captured(CardAmounts.toMinorUnits(received(), context.currency()), references)
        : references;
  }

  Optional<String> clientSecret() {
    return Optional.ofNullable(json.path("client_secret").textValue());
  }

  /** Of an authorisation whose charge was expanded. */
  Instant lapsesAt() {
    JsonNode charge = json.path("latest_charge");
    JsonNode card = charge.path("payment_method_details").path("card");
    return card.hasNonNull("capture_before")
        ? Instant.ofEpochSecond(Stripe.number(card, "capture_before"))
        : Instant.ofEpochSecond(Stripe.number(charge, "created")).plus(SHORTEST_HOLD);
  }

  /** Cancelling clears an intent's last error, but its failed charge still shows a decline. */
  Outcome whyUnpaid() {
    if (json.hasNonNull("last_payment_error")) {
      return refusal(json.path("last_payment_error"));
    }
    boolean wasAuthorised = json.path("latest_charge").path("status").asText().equals("succeeded");
    if (json.hasNonNull("latest_charge") && !wasAuthorised) {
      return new Outcome.Refused(Failure.DECLINED, "card_declined");
    }
    String reason = json.path("cancellation_reason").asText();
    boolean lapsed = wasAuthorised && (reason.equals("expired") || reason.equals("automatic"));
    return new Outcome.Refused(Failure.REFUSED, lapsed ? "authorisation_lapsed" : "canceled");
  }

  static Outcome refusal(JsonNode error) {
    return new Outcome.Refused(
        error.path("type").asText().equals("card_error") ? Failure.DECLINED : Failure.REFUSED,
        ProviderResponse.token(error, "decline_code")
            .or(() -> ProviderResponse.token(error, "code"))
            .or(() -> ProviderResponse.token(error, "param").map(param -> "invalid_" + param))
            .orElse("invalid_request"));
  }
}
