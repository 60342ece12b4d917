package dev.roundtrip.payment.provider;

import static dev.roundtrip.schemas.Context.PAYMENT_ID;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.PaymentStatement;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Takes an order's money through one PaymentIntent, which we or the buyer confirm. An intent
 * charges at most once, so safety rests on its id and not on idempotency keys, which last only a
 * day. A refusal is reported only once the intent is cancelled: until then, anyone with its client
 * secret could still pay it.
 */
public final class StripePayments implements Step {
  /** Stripe's test mode takes 25 requests a second, and a refund is three. */
  private static final String TEST_MODE_RATE = "8";

  private static final String WRONG_STATE = "payment_intent_unexpected_state";

  private final Stripe stripe;
  private final StripeRefunds refunds;
  private final ProviderClient client;
  private final String url;

  private StripePayments(ProviderClient client, String url) {
    this.url = url;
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
    return new StripePayments(
        ProviderClient.maybeSandbox(host.vertx(), settings, "payment"),
        settings.text("payment.url"));
  }

  @Override
  public boolean skips(Work work, Order order) {
    return order.amount() == 0;
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (skips(work, order)) {
      return new Outcome.Skipped().now();
    }
    OptionalLong amount = CardAmounts.fromMinorUnits(order.amount(), order.currency());
    if (amount.isEmpty()) {
      return new Outcome.Refused(Failure.REFUSED, "invalid_charge_amount").now();
    }
    NewIntent intent = NewIntent.of(work, order, amount.getAsLong(), Instant.now());
    return Trouble.asOutcome(
        stripe
            .post("/payment_intents", intent.idempotencyKey(), intent.form())
            .thenApply(
                answer ->
                    Stripe.refuses(answer)
                        ? Intent.refusal(answer.error())
                        : new Outcome.Open(new Intent(answer.orTrouble()).references())));
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    Map<String, String> options = new HashMap<>(expansion(work));
    options.put("error_on_requires_action", "true");
    if (order.buyerAbsent()) {
      options.put("off_session", "true");
    }
    return Trouble.asOutcome(
        stripe
            .post(path(work, "confirm"), work.reference(PAYMENT_ID) + "-confirm", options)
            .thenCompose(answer -> after(work, answer, intent -> conclude(work, intent))));
  }

  /** An intent is captured once, so no key is needed, and a key would replay a 500 for a day. */
  @Override
  public CompletionStage<Outcome> capture(Work work) {
    OptionalLong amount =
        CardAmounts.fromMinorUnits(work.context().amount(), work.context().currency());
    if (amount.isEmpty()) {
      return Trouble.asOutcome(cancel(work, PaymentStatement.INEXACT));
    }
    Map<String, String> options = new HashMap<>(expansion(work));
    options.put("amount_to_capture", Long.toString(amount.getAsLong()));
    return Trouble.asOutcome(
        stripe
            .post(path(work, "capture"), null, options)
            .thenCompose(answer -> after(work, answer, intent -> standing(work, intent))));
  }

  /** What a request for the money has come to. {@code judge} decides all but a plain yes or no. */
  private CompletionStage<Outcome> after(
      Work work, ProviderResponse answer, Function<Intent, CompletionStage<Outcome>> judge) {
    if (Stripe.refuses(answer) && !answer.code().equals(WRONG_STATE)) {
      return cancel(work, Intent.refusal(answer.error()));
    }
    if (Stripe.keyUsedBefore(answer) || answer.code().equals(WRONG_STATE)) {
      return read(work).thenCompose(judge);
    }
    Intent intent = new Intent(answer.orTrouble());
    return intent.succeeded()
        ? new Outcome.Done(intent.noting(work, intent.references())).now()
        : judge.apply(intent);
  }

  /** What an intent that we have asked to confirm has come to. */
  private CompletionStage<Outcome> conclude(Work work, Intent intent) {
    return switch (intent.status()) {
      case "requires_confirmation" -> throw Trouble.unknown("not_confirmed");
      case "requires_action" ->
          cancel(work, new Outcome.Refused(Failure.DECLINED, "authentication_required"));
      case "requires_payment_method" -> bar(work, intent);
      case "requires_capture" ->
          work.context().capturesAtDispatch() ? standing(work, intent) : bar(work, intent);
      default -> standing(work, intent);
    };
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return Trouble.asOutcome(read(work).thenCompose(intent -> standing(work, intent)));
  }

  @Override
  public CompletionStage<Outcome> lookUpWithSecret(Work work, Consumer<String> clientSecret) {
    return Trouble.asOutcome(
        read(work)
            .thenCompose(
                intent -> {
                  intent.clientSecret().ifPresent(clientSecret);
                  return standing(work, intent);
                }));
  }

  @Override
  public CompletionStage<Outcome> findOrder(String paymentId, Consumer<String> orderId) {
    return Trouble.asOutcome(
        stripe
            .intent(paymentId, Map.of())
            .thenApply(
                intent -> {
                  StripeEvent.orderIdOf(intent).ifPresent(orderId);
                  return new Outcome.Skipped();
                }));
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return Trouble.asOutcome(read(work).thenCompose(intent -> bar(work, intent)));
  }

  private CompletionStage<Outcome> bar(Work work, Intent intent) {
    return intent.succeeded() || intent.cancelled()
        ? standing(work, intent)
        : cancel(work, intent.whyUnpaid());
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return Trouble.asOutcome(
        read(work)
            .thenCompose(
                intent -> {
                  if (intent.succeeded()) {
                    return refunds.refund(work, intent);
                  }
                  return work.part().isPresent()
                      ? PaymentStatement.NOT_CAPTURED.now()
                      : bar(work, intent).thenApply(StripePayments::asUndo);
                }));
  }

  @Override
  public CompletionStage<Outcome> review(Work work) {
    return Trouble.asOutcome(
        read(work)
            .thenCompose(
                intent ->
                    intent.succeeded() ? refunds.review(work, intent) : standing(work, intent)));
  }

  @Override
  public boolean handlesParts(Work work) {
    return true;
  }

  /** What barring a payment means to one who wanted it undone. */
  private static Outcome asUndo(Outcome barred) {
    if (barred instanceof Outcome.Refused) {
      return new Outcome.Undone(Map.of());
    }
    return barred instanceof Outcome.Pending
            || barred instanceof Outcome.Undone
            || barred instanceof Outcome.Found
        ? barred
        : new Outcome.Unknown("not_cancelled");
  }

  /**
   * Gives {@code refusal} once the intent can never charge. Cancelling is safe to repeat, and has
   * no key because a key would replay a 500 for a day.
   */
  private CompletionStage<Outcome> cancel(Work work, Outcome refusal) {
    return stripe
        .post(path(work, "cancel"), null, Map.of())
        .thenCompose(
            answer ->
                Stripe.refuses(answer)
                    ? read(work)
                    : completedFuture(new Intent(answer.orTrouble())))
        .thenCompose(intent -> intent.cancelled() ? refusal.now() : standing(work, intent));
  }

  private CompletionStage<Outcome> standing(Work work, Intent intent) {
    return switch (intent.status()) {
      case "succeeded" -> refunds.standing(work, intent);
      case "processing" -> new Outcome.Pending(intent.references()).now();
      case "canceled" -> intent.whyUnpaid().now();
      case "requires_capture" ->
          work.context().capturesAtDispatch()
              ? new Outcome.Authorised(intent.references(), intent.lapsesAt()).now()
              : new Outcome.Open(intent.references()).now();
      case "requires_confirmation", "requires_payment_method", "requires_action" ->
          new Outcome.Open(intent.references()).now();
      default -> throw ProviderResponse.malformed();
    };
  }

  private CompletionStage<Intent> read(Work work) {
    return stripe.intent(work.reference(PAYMENT_ID), expansion(work)).thenApply(Intent::new);
  }

  /** Only the charge says when an authorisation lapses. */
  private static Map<String, String> expansion(Work work) {
    return work.context().capturesAtDispatch() ? Map.of("expand[0]", "latest_charge") : Map.of();
  }

  private static String path(Work work, String action) {
    return "/payment_intents/" + work.reference(PAYMENT_ID) + "/" + action;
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
    return Optional.of(feedOn(InstantSource.system()));
  }

  @Override
  public Optional<Listing> listing() {
    return Optional.of(new StripeListing(stripe));
  }

  Feed feedOn(InstantSource clock) {
    return new StripeFeed(stripe, url, clock);
  }
}
