package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static dev.roundtrip.schemas.Context.REFUND_ID;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * The refunds of a paid intent. Ours carry their attempt's number, and the list is read before one
 * is made, so an attempt makes one refund even after its idempotency key has expired. Refunds made
 * by hand count too, and ours is for whatever they leave.
 */
final class StripeRefunds {
  private static final String ATTEMPT = "attempt";

  private final Stripe stripe;

  StripeRefunds(Stripe stripe) {
    this.stripe = stripe;
  }

  /** {@code Done} while any of the money is neither back nor on its way. */
  CompletionStage<Outcome> standing(Work work, Intent intent) {
    Outcome paid = new Outcome.Done(intent.noting(work, intent.references()));
    return of(intent).thenApply(refunds -> inFull(work, intent, refunds).orElse(paid));
  }

  CompletionStage<Outcome> refund(Work work, Intent intent) {
    return of(intent)
        .thenCompose(
            refunds ->
                inFull(work, intent, refunds)
                    .or(() -> ofAttempt(work, refunds).map(StripeRefunds::failure))
                    .map(Outcome::now)
                    .orElseGet(() -> create(work, intent)));
  }

  private CompletionStage<Outcome> create(Work work, Intent intent) {
    String id = work.reference(PAYMENT_ID);
    Map<String, String> refund =
        Map.ofEntries(
            Map.entry("payment_intent", id),
            Map.entry("metadata[" + Stripe.ORDER_ID + "]", work.orderId()),
            Map.entry("metadata[" + ATTEMPT + "]", Integer.toString(work.attempt())));
    return stripe
        .post("/refunds", id + "-refund-" + work.attempt(), refund)
        .thenCompose(
            answer -> {
              if (!Stripe.refuses(answer)) {
                JsonNode made = answer.orTrouble();
                return (failed(made) ? failure(made) : progress(work, intent, List.of(made))).now();
              }
              // Someone may have refunded it since we looked.
              Outcome refused = new Outcome.Refused(Failure.REFUSED, answer.code());
              return of(intent).thenApply(refunds -> inFull(work, intent, refunds).orElse(refused));
            });
  }

  private CompletionStage<List<JsonNode>> of(Intent intent) {
    return stripe.list("/refunds", Map.of("payment_intent", intent.id()));
  }

  private static Optional<Outcome> inFull(Work work, Intent intent, List<JsonNode> refunds) {
    List<JsonNode> standing = refunds.stream().filter(refund -> !failed(refund)).toList();
    return !standing.isEmpty()
            && standing.stream().mapToLong(refund -> Stripe.number(refund, "amount")).sum()
                >= intent.received()
        ? Optional.of(progress(work, intent, standing))
        : Optional.empty();
  }

  private static Outcome progress(Work work, Intent intent, List<JsonNode> standing) {
    Map<String, String> newest =
        intent.noting(work, Map.of(REFUND_ID, ProviderResponse.required(standing.get(0), "id")));
    return standing.stream().allMatch(refund -> status(refund).equals("succeeded"))
        ? new Outcome.Undone(newest)
        : new Outcome.Pending(newest);
  }

  private static Optional<JsonNode> ofAttempt(Work work, List<JsonNode> refunds) {
    String attempt = Integer.toString(work.attempt());
    return refunds.stream()
        .filter(refund -> attempt.equals(refund.path("metadata").path(ATTEMPT).textValue()))
        .findAny();
  }

  private static Outcome failure(JsonNode refund) {
    return new Outcome.Refused(
        Failure.REFUSED,
        ProviderResponse.token(refund, "failure_reason").orElse("refund_incomplete"));
  }

  static boolean byHand(JsonNode refund) {
    return !refund.path("metadata").has(ATTEMPT);
  }

  private static boolean failed(JsonNode refund) {
    return status(refund).equals("failed") || status(refund).equals("canceled");
  }

  private static String status(JsonNode refund) {
    return ProviderResponse.required(refund, "status");
  }
}
