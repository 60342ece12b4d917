package dev.roundtrip.shipping.provider;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;

/**
 * Buys labels through one EasyPost shipment for each order. EasyPost has no idempotency keys, but a
 * shipment can be bought only once. Only the errors known to be final count as a refusal: after any
 * other, a label may yet appear.
 */
public final class EasyPostShipping implements Step {
  private static final String RATE_ID = "rateId";
  private static final Set<String> STALE_RATE =
      Set.of("SHIPMENT.RATE.EXPIRED", "SHIPMENT.MISSING_RATE");
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(ADDRESS|PARCEL|PARAMETER)\\.(?!.*UNAVAILABLE).+"
              + "|SHIPMENT\\.(POSTAGE\\.FAILURE|INVALID.*|MISSING_INFORMATION|CUSTOMS_INFO.+)");
  private static final Pattern CARRIER_BUSY =
      Pattern.compile("timed? ?out|temporar|try again|not respond", Pattern.CASE_INSENSITIVE);

  /** A carrier may reject a void only because it has not yet heard of the label. */
  private static final Duration CARRIER_CATCHES_UP_IN = Duration.ofMinutes(15);

  private final ProviderClient client;
  private final Consignments consignments;
  private final RateChoice rates;

  private EasyPostShipping(Host host) {
    this.client = ProviderClient.maybeSandbox(host.vertx(), host.settings(), "shipping");
    this.consignments = new Consignments(host.settings(), client.reaches("api.easypost.com"));
    this.rates = new RateChoice(host.settings());
  }

  /** By the host's {@code shipping.*} settings. */
  public static EasyPostShipping from(Host host) {
    return new EasyPostShipping(host);
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (!order.hasGoods()) {
      return new Outcome.Skipped().now();
    }
    return Trouble.asOutcome(
        post("", Map.of("shipment", consignments.shipment(order)))
            .thenApply(answer -> afterCreating(order, answer)));
  }

  private Outcome afterCreating(Order order, ProviderResponse answer) {
    if (!refuses(answer)) {
      JsonNode shipment = answer.orTrouble();
      String id = new Shipment(shipment).id();
      Optional<String> rate = rates.rateId(shipment.path("rates"));
      if (rate.isPresent()) {
        return new Outcome.Open(Map.of(SHIPMENT_ID, id, RATE_ID, rate.get()));
      }
    }
    Optional<String> missing = consignments.missingSetting(order);
    if (missing.isPresent()) {
      throw Trouble.shopsFault(missing.get() + "_not_set");
    }
    return answer.ok() ? noRate(answer.body()) : refusal(answer);
  }

  /** Carriers' failures come as words in a success. */
  private static Outcome noRate(JsonNode shipment) {
    if (CARRIER_BUSY.matcher(shipment.path("messages").toString()).find()) {
      return new Outcome.Unknown("carrier_unavailable");
    }
    return refused(shipment.path("rates").isEmpty() ? "no_rates" : "no_allowed_rate");
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    return Trouble.asOutcome(
        buy(work, work.reference(RATE_ID))
            .thenCompose(
                answer ->
                    STALE_RATE.contains(answer.code())
                        ? buyAtFreshRate(work)
                        : afterBuying(work, answer))
            .thenApply(EasyPostShipping::asPurchase));
  }

  /** A label counts as bought even if its parcel has left since. */
  private static Outcome asPurchase(Outcome found) {
    if (found instanceof Outcome.Irreversible) {
      return new Outcome.Done(found.references());
    }
    return found instanceof Outcome.Open ? new Outcome.Unknown("label_missing") : found;
  }

  private CompletionStage<ProviderResponse> buy(Work work, String rateId) {
    return post(path(work) + "/buy", Map.of("rate", Map.of("id", rateId)));
  }

  /** Looks first: an earlier call may have renewed the rates, bought, and lost its answer. */
  private CompletionStage<Outcome> buyAtFreshRate(Work work) {
    return lookUp(work)
        .thenCompose(
            found ->
                found instanceof Outcome.Open
                    ? post(path(work) + "/rerate", Map.of())
                        .thenApply(answer -> rates.rateId(answer.orTrouble().path("rates")))
                        .thenCompose(
                            rate -> buy(work, rate.orElseThrow(() -> Trouble.unknown("no_rates"))))
                        .thenCompose(answer -> afterBuying(work, answer))
                    : found.now());
  }

  private CompletionStage<Outcome> afterBuying(Work work, ProviderResponse answer) {
    if (refuses(answer)) {
      return refusal(answer).now();
    }
    return answer.code().equals("SHIPMENT.POSTAGE.EXISTS")
        ? lookUp(work)
        : new Shipment(answer.orTrouble()).standing().now();
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return Trouble.asOutcome(
        client
            .get("/v2/shipments" + path(work), Map.of())
            .thenApply(answer -> new Shipment(answer.orTrouble()).standing()));
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return Trouble.asOutcome(
        lookUp(work)
            .thenCompose(
                found -> {
                  if (found instanceof Outcome.Done) {
                    return post(path(work) + "/refund", Map.of())
                        .thenCompose(answer -> afterVoiding(work, found, answer));
                  }
                  return (found instanceof Outcome.Open ? new Outcome.Undone(Map.of()) : found)
                      .now();
                }));
  }

  private CompletionStage<Outcome> afterVoiding(Work work, Outcome label, ProviderResponse answer) {
    if (answer.status() / 100 == 4 && answer.code().startsWith("SHIPMENT.REFUND.")) {
      // The carrier can know of a scan before the tracker does.
      Outcome unvoided =
          answer.error().path("message").asText().contains("has been shipped")
              ? new Outcome.Irreversible(label.references())
              : refused(answer.code());
      return lookUp(work).thenApply(found -> found instanceof Outcome.Done ? unvoided : found);
    }
    Shipment shipment = new Shipment(answer.orTrouble());
    if (!(shipment.standing() instanceof Outcome.Done)) {
      return shipment.standing().now();
    }
    return shipment.labelYoungerThan(CARRIER_CATCHES_UP_IN)
        ? new Outcome.Unknown("void_rejected").now()
        : refused("void_rejected").now();
  }

  private CompletionStage<ProviderResponse> post(String path, Object body) {
    return client
        .post("/v2/shipments" + path, Map.of("Content-Type", "application/json"), Json.bytes(body))
        .thenApply(
            answer -> {
              if (answer.status() == 402) {
                throw Trouble.shopsFault("account_unfunded");
              }
              return answer;
            });
  }

  private static boolean refuses(ProviderResponse answer) {
    return answer.status() / 100 == 4 && REFUSAL.matcher(answer.code()).matches();
  }

  private static Outcome refusal(ProviderResponse answer) {
    if (answer.error().toString().contains("from_address")) {
      throw Trouble.shopsFault("shipping.from_invalid");
    }
    return refused(answer.code());
  }

  private static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }

  private static String path(Work work) {
    return "/" + work.reference(SHIPMENT_ID);
  }

  @Override
  public boolean sandbox() {
    return client.sandbox();
  }

  @Override
  public Limits limits() {
    return client.limits();
  }
}
