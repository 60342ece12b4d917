package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;

/**
 * Charges through one PaymentIntent for each order. An intent charges at most once, so safety rests
 * on its id and not on idempotency keys, which last only a day. A refusal is reported only once the
 * intent is cancelled: until then, anyone with its client secret could still pay it.
 */
public final class StripePayments implements Step {
  /** Stripe's test mode takes 25 requests a second, and a refund is three. */
  private static final String TEST_MODE_RATE = "8";

  private static final String WRONG_STATE = "payment_intent_unexpected_state";

  private final Stripe stripe;
  private final StripeRefunds refunds;
  private final ProviderClient client;

  private StripePayments(ProviderClient client) {
    this.stripe = new Stripe(client);
    this.refunds = new StripeRefunds(stripe);
    this.client = client;
  }

  /** By the host's {@code payment.*} settings. */
  public static StripePayments from(Host host) {
    return from(host, host.settings());
  }

  public static StripePayments from(Host host, Settings settings) {
    if (settings.text("payment.key").contains("_test_") && !settings.isSet("payment.url")) {
      settings = settings.orElse("payment.rate", TEST_MODE_RATE);
    }
    return new StripePayments(ProviderClient.maybeSandbox(host.vertx(), settings, "payment"));
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (order.amount() == 0) {
      return new Outcome.Skipped().now();
    }
    OptionalLong amount = CardAmounts.fromMinorUnits(order.amount(), order.currency());
    if (amount.isEmpty()) {
      return new Outcome.Refused(Failure.REFUSED, "invalid_charge_amount").now();
    }
    Map<String, String> intent = new HashMap<>();
    intent.put("amount", Long.toString(amount.getAsLong()));
    intent.put("currency", order.currency().toLowerCase(Locale.ROOT));
    intent.put("payment_method", requireNonNull(order.paymentMethod()));
    intent.put("metadata[" + Stripe.ORDER_ID + "]", order.orderId());
    intent.put("automatic_payment_methods[enabled]", "true");
    intent.put("automatic_payment_methods[allow_redirects]", "never");
    stripeCustomer(order).ifPresent(customer -> intent.put("customer", customer));
    return Trouble.asOutcome(
        stripe
            .post("/payment_intents", work.key() + "-create", intent)
            .thenApply(
                answer ->
                    Stripe.refuses(answer)
                        ? refusal(answer.error())
                        : new Outcome.Open(references(answer.orTrouble()))));
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    String id = work.reference(PAYMENT_ID);
    Map<String, String> options = new HashMap<>(Map.of("error_on_requires_action", "true"));
    if (order.buyerAbsent()) {
      options.put("off_session", "true");
    }
    return Trouble.asOutcome(
        stripe
            .post("/payment_intents/" + id + "/confirm", id + "-confirm", options)
            .thenCompose(answer -> afterConfirming(id, answer)));
  }

  private CompletionStage<Outcome> afterConfirming(String id, ProviderResponse answer) {
    if (Stripe.refuses(answer) && !answer.code().equals(WRONG_STATE)) {
      return cancel(id, refusal(answer.error()));
    }
    if (Stripe.keyUsedBefore(answer) || answer.code().equals(WRONG_STATE)) {
      return stripe.intent(id).thenCompose(this::conclude);
    }
    JsonNode intent = answer.orTrouble();
    return status(intent).equals("succeeded")
        ? new Outcome.Done(references(intent)).now()
        : conclude(intent);
  }

  /** What an intent that we have asked to confirm has come to. */
  private CompletionStage<Outcome> conclude(JsonNode intent) {
    return switch (status(intent)) {
      case "requires_confirmation" -> throw Trouble.unknown("not_confirmed");
      case "requires_action" ->
          cancel(id(intent), new Outcome.Refused(Failure.DECLINED, "authentication_required"));
      case "requires_payment_method", "requires_capture" -> cancel(id(intent), whyUnpaid(intent));
      default -> standing(intent);
    };
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return Trouble.asOutcome(stripe.intent(work.reference(PAYMENT_ID)).thenCompose(this::standing));
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return Trouble.asOutcome(stripe.intent(work.reference(PAYMENT_ID)).thenCompose(this::bar));
  }

  private CompletionStage<Outcome> bar(JsonNode intent) {
    return ended(intent) ? standing(intent) : cancel(id(intent), whyUnpaid(intent));
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return Trouble.asOutcome(
        stripe
            .intent(work.reference(PAYMENT_ID))
            .thenCompose(
                intent ->
                    status(intent).equals("succeeded")
                        ? refunds.refund(work, intent)
                        : bar(intent).thenApply(StripePayments::asUndo)));
  }

  /** What barring a payment means to one who wanted it undone. */
  private static Outcome asUndo(Outcome barred) {
    if (barred instanceof Outcome.Refused) {
      return new Outcome.Undone(Map.of());
    }
    return barred instanceof Outcome.Done || barred instanceof Outcome.Open
        ? new Outcome.Unknown("not_cancelled")
        : barred;
  }

  /**
   * Gives {@code refusal} once the intent can never charge. Cancelling is safe to repeat, and has
   * no key because a key would replay a 500 for a day.
   */
  private CompletionStage<Outcome> cancel(String id, Outcome refusal) {
    return stripe
        .post("/payment_intents/" + id + "/cancel", null, Map.of())
        .thenCompose(
            answer ->
                Stripe.refuses(answer) ? stripe.intent(id) : completedFuture(answer.orTrouble()))
        .thenCompose(
            intent -> status(intent).equals("canceled") ? refusal.now() : standing(intent));
  }

  private CompletionStage<Outcome> standing(JsonNode intent) {
    return switch (status(intent)) {
      case "succeeded" -> refunds.standing(intent);
      case "processing" -> new Outcome.Pending(references(intent)).now();
      case "canceled" -> whyUnpaid(intent).now();
      case "requires_confirmation",
          "requires_payment_method",
          "requires_action",
          "requires_capture" ->
          new Outcome.Open(references(intent)).now();
      default -> throw ProviderResponse.malformed();
    };
  }

  /** Cancelling clears an intent's last error, but its failed charge still shows a decline. */
  private static Outcome whyUnpaid(JsonNode intent) {
    if (intent.hasNonNull("last_payment_error")) {
      return refusal(intent.path("last_payment_error"));
    }
    return intent.hasNonNull("latest_charge")
        ? new Outcome.Refused(Failure.DECLINED, "card_declined")
        : new Outcome.Refused(Failure.REFUSED, "canceled");
  }

  private static Outcome refusal(JsonNode error) {
    return new Outcome.Refused(
        error.path("type").asText().equals("card_error") ? Failure.DECLINED : Failure.REFUSED,
        ProviderResponse.token(error, "decline_code")
            .or(() -> ProviderResponse.token(error, "code"))
            .or(() -> ProviderResponse.token(error, "param").map(param -> "invalid_" + param))
            .orElse("invalid_request"));
  }

  /** A saved method needs its customer. A shop's own customer ids mean nothing to Stripe. */
  private static Optional<String> stripeCustomer(Order order) {
    return Optional.ofNullable(order.customer()).filter(customer -> customer.startsWith("cus_"));
  }

  private static boolean ended(JsonNode intent) {
    return status(intent).equals("succeeded") || status(intent).equals("canceled");
  }

  private static String status(JsonNode intent) {
    return ProviderResponse.required(intent, "status");
  }

  private static String id(JsonNode intent) {
    return ProviderResponse.required(intent, "id");
  }

  private static Map<String, String> references(JsonNode intent) {
    return Map.of(PAYMENT_ID, id(intent));
  }

  @Override
  public boolean sandbox() {
    return client.sandbox();
  }

  @Override
  public Limits limits() {
    return client.limits();
  }

  @Override
  public Optional<Feed> feed() {
    return Optional.of(new StripeFeed(stripe));
  }
}
