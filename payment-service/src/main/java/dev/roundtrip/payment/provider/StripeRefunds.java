package dev.roundtrip.payment.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Texts;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.PaymentStatement;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;

/** The refunds and disputes of a paid intent. {@link PaymentStatement} says what they mean. */
final class StripeRefunds {
  private final Stripe stripe;

  StripeRefunds(Stripe stripe) {
    this.stripe = stripe;
  }

  CompletionStage<Outcome> standing(Work work, Intent intent) {
    return statementFor(work, intent).thenApply(statement -> statement.standing(work));
  }

  CompletionStage<Outcome> review(Work work, Intent intent) {
    return statement(intent, true).thenApply(statement -> new Outcome.Found(statement.facts(work)));
  }

  CompletionStage<Outcome> refund(Work work, Intent intent) {
    return statementFor(work, intent)
        .thenCompose(
            statement ->
                statement
                    .insteadOfRefunding(work)
                    .map(Outcome::now)
                    .orElseGet(() -> create(work, intent, statement)));
  }

  private CompletionStage<Outcome> create(Work work, Intent intent, PaymentStatement statement) {
    Map<String, String> form = new HashMap<>(Map.of("payment_intent", intent.id()));
    form.put("metadata[" + Stripe.ORDER_ID + "]", work.orderId());
    PaymentStatement.tagsOf(work)
        .forEach((name, value) -> form.put("metadata[" + name + "]", value));
    if (PaymentStatement.divided(work)) {
      OptionalLong amount =
          CardAmounts.fromMinorUnits(work.context().amount(), work.context().currency());
      if (amount.isEmpty()) {
        return PaymentStatement.INEXACT.now();
      }
      form.put("amount", Long.toString(amount.getAsLong()));
    }
    String part = work.part().map(it -> "-part-" + Texts.digest(it.id())).orElse("");
    return stripe
        .post("/refunds", intent.id() + part + "-refund-" + work.attempt(), form)
        .thenCompose(
            answer -> {
              if (!Stripe.refuses(answer)) {
                return statement.made(work, refundOf(answer.orTrouble())).now();
              }
              // Someone may have refunded or disputed it since we looked.
              Outcome refused = new Outcome.Refused(Failure.REFUSED, answer.code());
              return standing(work, intent)
                  .thenApply(found -> found instanceof Outcome.Done ? refused : found);
            });
  }

  /** Reads are rationed, and Stripe itself refuses to refund the whole of a disputed payment. */
  private CompletionStage<PaymentStatement> statementFor(Work work, Intent intent) {
    return statement(intent, PaymentStatement.divided(work));
  }

  private CompletionStage<PaymentStatement> statement(Intent intent, boolean withDisputes) {
    Map<String, String> filter = Map.of("payment_intent", intent.id());
    return stripe
        .list("/refunds", filter)
        .thenCombine(
            withDisputes ? stripe.list("/disputes", filter) : completedFuture(List.<JsonNode>of()),
            (refunds, disputes) ->
                new PaymentStatement(
                    intent.id(),
                    intent.received(),
                    refunds.stream().map(StripeRefunds::refundOf).toList(),
                    disputes.stream().map(StripeRefunds::disputeOf).toList()));
  }

  static PaymentStatement.Refund refundOf(JsonNode refund) {
    String status = ProviderResponse.required(refund, "status");
    return new PaymentStatement.Refund(
        ProviderResponse.required(refund, "id"),
        Stripe.number(refund, "amount"),
        refund
            .path("metadata")
            .propertyStream()
            .collect(toMap(Map.Entry::getKey, tag -> tag.getValue().asText())),
        status.equals("succeeded"),
        status.equals("failed") || status.equals("canceled")
            ? ProviderResponse.token(refund, "failure_reason").orElse("refund_incomplete")
            : null);
  }

  /** A {@code prevented} one may have been paid out, so a person must see it. */
  private static Facts.Dispute disputeOf(JsonNode dispute) {
    Facts.Verdict verdict =
        switch (ProviderResponse.required(dispute, "status")) {
          case "won", "warning_closed" -> Facts.Verdict.WON;
          case "lost", "prevented" -> Facts.Verdict.LOST;
          default -> Facts.Verdict.OPEN;
        };
    return new Facts.Dispute(
        ProviderResponse.required(dispute, "id"), Stripe.number(dispute, "amount"), verdict);
  }
}
