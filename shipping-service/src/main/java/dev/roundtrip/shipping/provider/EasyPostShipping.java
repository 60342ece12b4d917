package dev.roundtrip.shipping.provider;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.shipping.provider.EasyPostErrors.refused;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.provider.EffectOwners;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * Buys labels through one EasyPost shipment for each parcel or return. EasyPost has no idempotency
 * keys, but a shipment can be bought only once. Only the errors known to be final count as a
 * refusal: after any other, a label may yet appear.
 */
public final class EasyPostShipping implements Step {
  private static final String RATE_ID = "rateId";
  private static final Set<String> STALE_RATE = Set.of("SHIPMENT.MISSING_RATE", "NOT_FOUND");

  /** A carrier may reject a void only because it has not yet heard of the label. */
  private static final Duration CARRIER_CATCHES_UP_IN = Duration.ofMinutes(15);

  private final ProviderClient client;
  private final Consignments consignments;
  private final RateChoice rates;
  private final Feed feed;
  private final EffectOwners owners = new EffectOwners(this::orderOf);

  private EasyPostShipping(Host host, Settings settings) {
    this.client = ProviderClient.maybeSandbox(host.vertx(), settings, "shipping");
    this.consignments = new Consignments(settings, client.reaches("api.easypost.com"));
    this.rates = new RateChoice(settings);
    this.feed = new EasyPostFeed(client, settings.text("shipping.url"));
  }

  /** By the host's {@code shipping.*} settings. */
  public static EasyPostShipping from(Host host) {
    return from(host, host.settings());
  }

  public static EasyPostShipping from(Host host, Settings settings) {
    return new EasyPostShipping(host, settings);
  }

  @Override
  public boolean skips(Work work, Order order) {
    return !order.hasGoods();
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (skips(work, order)) {
      return new Outcome.Skipped().now();
    }
    if (consignments.underDeclared(order)) {
      return refused("customs_incomplete").now();
    }
    return Trouble.asOutcome(
        post("", Map.of("shipment", consignments.shipment(work, order)))
            .thenApply(answer -> afterCreating(order, answer)));
  }

  private Outcome afterCreating(Order order, ProviderResponse answer) {
    Optional<Outcome> error = EasyPostErrors.of(answer);
    if (error.isEmpty()) {
      JsonNode shipment = answer.orTrouble();
      String id = new EasyPostShipment(shipment).id();
      Optional<String> rate = rates.rateId(shipment, order);
      if (rate.isPresent()) {
        return new Outcome.Open(Map.of(SHIPMENT_ID, id, RATE_ID, rate.get()));
      }
    }
    // The sandbox needs no sender, so a missing one is not the cause of every refusal.
    boolean otherCause =
        !answer.body().path("rates").isEmpty() || answer.code().startsWith("SHIPMENT.CUSTOMS_INFO");
    return consignments
        .missingSetting(order)
        .filter(setting -> !otherCause)
        .map(setting -> EasyPostErrors.waiting(setting + "_not_set"))
        .or(() -> error)
        .orElseGet(() -> rates.whyNone(answer.body(), order));
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    // A shipment that the sandbox prepared in its own process has no rate yet.
    return Trouble.asOutcome(
        work.findReference(RATE_ID)
            .map(rate -> buyAt(work, order, rate))
            .orElseGet(() -> buyAtFreshRate(work, order))
            .thenApply(EasyPostShipping::asPurchase));
  }

  private CompletionStage<Outcome> buyAt(Work work, Order order, String rateId) {
    return buy(work, rateId)
        .thenCompose(
            answer ->
                STALE_RATE.contains(answer.code())
                    ? buyAtFreshRate(work, order)
                    : afterBuying(work, answer));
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
  private CompletionStage<Outcome> buyAtFreshRate(Work work, Order order) {
    return lookUp(work)
        .thenCompose(
            found ->
                found instanceof Outcome.Open
                    ? post(path(work) + "/rerate", Map.of())
                        .thenApply(answer -> rates.rateId(answer.orTrouble(), order))
                        .thenCompose(
                            rate ->
                                buy(work, rate.orElseThrow(() -> Trouble.shopsFault("no_rates"))))
                        .thenCompose(answer -> afterBuying(work, answer))
                    : found.now());
  }

  private CompletionStage<Outcome> afterBuying(Work work, ProviderResponse answer) {
    return answer.code().equals("SHIPMENT.POSTAGE.EXISTS")
        ? lookUp(work)
        : EasyPostErrors.of(answer)
            .orElseGet(() -> new EasyPostShipment(answer.orTrouble()).standing())
            .now();
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return Trouble.asOutcome(read(path(work)).thenApply(EasyPostShipment::standing));
  }

  @Override
  public CompletionStage<Outcome> review(Work work) {
    return Trouble.asOutcome(read(path(work)).thenApply(EasyPostShipment::review));
  }

  @Override
  public boolean handlesParts(Work work) {
    return true;
  }

  @Override
  public CompletionStage<Outcome> lookUpWithLabel(
      Work work, LabelFormat format, Consumer<byte[]> file) {
    return Trouble.asOutcome(
        read(path(work))
            .thenCompose(
                shipment ->
                    shipment.standing().stands()
                        ? labelUrl(work, shipment, format)
                            .thenCompose(client::download)
                            .thenAccept(file)
                            .thenApply(given -> shipment.standing())
                        : shipment.standing().now()));
  }

  private CompletionStage<String> labelUrl(Work work, EasyPostShipment label, LabelFormat format) {
    CompletionStage<EasyPostShipment> converted =
        label.labelUrl(format).isPresent()
            ? completedFuture(label)
            : read(path(work) + "/label?file_format=" + format.name());
    return converted.thenApply(
        it -> it.labelUrl(format).orElseThrow(() -> Trouble.unknown("format_unavailable")));
  }

  @Override
  public CompletionStage<Outcome> findOrder(String shipmentId, Consumer<String> orderId) {
    return Trouble.asOutcome(
        orderOf(shipmentId)
            .thenApply(
                order -> {
                  order.ifPresent(orderId);
                  return new Outcome.Skipped();
                }));
  }

  private CompletionStage<Optional<String>> orderOf(String shipmentId) {
    return client
        .get("/v2/shipments/" + shipmentId, Map.of())
        .thenApply(
            answer ->
                answer.status() == 404
                    ? Optional.empty()
                    : new EasyPostShipment(answer.orTrouble()).orderId());
  }

  private CompletionStage<EasyPostShipment> read(String path) {
    return client
        .get("/v2/shipments" + path, Map.of())
        .thenApply(answer -> new EasyPostShipment(answer.orTrouble()));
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
    EasyPostShipment shipment = new EasyPostShipment(answer.orTrouble());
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

  @Override
  public Optional<Feed> feed() {
    return Optional.of(feed);
  }

  @Override
  public Optional<Listing> listing() {
    return Optional.of(new EasyPostListing(client, owners));
  }
}
