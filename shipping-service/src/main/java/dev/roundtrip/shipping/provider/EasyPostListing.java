package dev.roundtrip.shipping.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.provider.EffectOwners;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Lists the shipments that were created since a time and have a label, and then the voids, which
 * EasyPost calls refunds. Scans and rejected voids come through the {@link EasyPostFeed}.
 */
final class EasyPostListing implements Listing {
  /** EasyPost's clock may be behind ours. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  /** A list needs an end, and this one is past any clock's now. */
  private static final Duration AHEAD = Duration.ofDays(366);

  private static final String SHIPMENTS = "shipments";
  private static final String REFUNDS = "refunds";

  private final ProviderClient client;
  private final EffectOwners owners;

  EasyPostListing(ProviderClient client, EffectOwners owners) {
    this.client = client;
    this.owners = owners;
  }

  /** A position is a list's name, and after a space the id of the last item read. */
  @Override
  public CompletionStage<Page> since(Instant from, String position) {
    String[] words = position.split(" ", 2);
    boolean labels = !words[0].equals(REFUNDS);
    String list = labels ? SHIPMENTS : REFUNDS;
    String query =
        EasyPostFeed.pageOf(
            from.minus(MARGIN), SteadyClock.now().plus(AHEAD), words.length > 1 ? words[1] : "");
    return client
        .get("/v2/" + list + (labels ? "?purchased=true&" : "?") + query, Map.of())
        .thenCompose(
            answer -> {
              if (!answer.orTrouble().path(list).isArray()) {
                throw ProviderResponse.malformed();
              }
              List<JsonNode> items = answer.body().path(list).valueStream().toList();
              String next =
                  answer.body().path("has_more").asBoolean() && !items.isEmpty()
                      ? list + " " + ProviderResponse.required(items.get(items.size() - 1), "id")
                      : labels ? REFUNDS : null;
              return labels
                  ? completedFuture(
                      new Page(
                          items.stream().flatMap(it -> effectOf(it).stream()).toList(),
                          List.of(),
                          next))
                  : voids(items).thenApply(all -> new Page(List.of(), all, next));
            });
  }

  private Optional<Effect> effectOf(JsonNode json) {
    EasyPostShipment label = new EasyPostShipment(json);
    // Most voids are of labels as young as they are.
    owners.note(label.id(), label.orderId());
    return label
        .orderId()
        .map(
            orderId ->
                new Effect(
                    orderId,
                    label.id(),
                    label.references(),
                    label.standing() instanceof Outcome.Undone ? State.UNDONE : State.STANDS,
                    0,
                    null,
                    ProviderResponse.token(json.path("options"), Consignments.PART_NAME)
                        .orElse(null),
                    json.path("is_return").asBoolean()));
  }

  /** One after another, because only a void's shipment says whose it is. */
  private CompletionStage<List<Change>> voids(List<JsonNode> refunds) {
    List<Change> changes = new ArrayList<>();
    CompletionStage<?> done = completedFuture(changes);
    for (JsonNode refund : refunds) {
      Optional<String> shipmentId = ProviderResponse.token(refund, "shipment_id");
      if (shipmentId.isPresent() && !refund.path("status").asText().equals("rejected")) {
        String id = ProviderResponse.required(refund, "id");
        done =
            done.thenCompose(previous -> owners.of(shipmentId.get()))
                .thenAccept(
                    order ->
                        order.ifPresent(
                            orderId -> changes.add(new Change(orderId, shipmentId.get(), id, 0))));
      }
    }
    return done.thenApply(last -> changes);
  }
}
