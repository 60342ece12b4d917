package dev.roundtrip.shipping.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.CursorFormat;
import dev.roundtrip.runtime.provider.ProviderClient;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Feed;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Names the orders whose parcels were scanned, or whose voids were rejected, so that no webhook is
 * needed. Times are seconds of EasyPost's clock.
 *
 * <p>EasyPost's listed events do not say what they are about, and a rejected void has none. So the
 * feed sweeps the list of shipments, newest first, back to the oldest parcel that is still on its
 * way. Once a day it sweeps all that can still be voided. A long sweep takes several reads.
 */
final class EasyPostFeed implements Feed {
  private static final long OVERLAP = Duration.ofMinutes(1).toSeconds();
  private static final long MAX_PAUSE = Duration.ofMinutes(4).toSeconds();
  private static final long DAY = Duration.ofDays(1).toSeconds();

  /** A shipment is listed only once it is bought, but under the time at which it was created. */
  private static final long BOUGHT_WITHIN = Duration.ofHours(1).toSeconds();

  private static final long FOLLOWED_CLOSELY = 30 * DAY;
  private static final long FOLLOWED_DAILY = 90 * DAY;

  /** A shipment with its rates can be 20 kB, and an answer is bounded. */
  private static final int PAGE_SIZE = 50;

  private static final int MAX_PAGES_A_READ = 60;

  /**
   * What is stored between reads.
   *
   * @param from when the oldest parcel that is on its way was created
   * @param sweptAt when the last whole sweep began, and {@code dailyAt} the last daily one
   * @param newestEvent as it was at {@code sweptAt}
   * @param sweep the one that is under way
   */
  record Cursor(long from, long sweptAt, long dailyAt, String newestEvent, @Nullable Sweep sweep) {}

  /** How far a sweep has come. {@code from} is the next cursor's, as far as it is known. */
  record Sweep(long startedAt, String newestEvent, boolean daily, String lastId, long from) {}

  private final ProviderClient client;
  private final CursorFormat<Cursor> cursors;

  EasyPostFeed(ProviderClient client, String url) {
    this.cursors = new CursorFormat<>(url, Cursor.class);
    this.client = client;
  }

  @Override
  public CompletionStage<Page> since(String stored) {
    Cursor cursor = cursors.read(stored).orElseGet(() -> new Cursor(0, 0, 0, "", null));
    if (cursor.sweep() != null) {
      return read(cursor, cursor.sweep(), new ArrayList<>(), 1);
    }
    return client
        .get("/v2/events?page_size=1", Map.of())
        .thenCompose(
            answer -> {
              String newest = answer.orTrouble().at("/events/0/id").asText();
              long now = timeOf(answer);
              if (newest.equals(cursor.newestEvent()) && now - cursor.sweptAt() < MAX_PAUSE) {
                return completedFuture(new Page(List.of(), stored));
              }
              boolean daily = now - cursor.dailyAt() >= DAY;
              Sweep sweep = new Sweep(now, newest, daily, "", now - BOUGHT_WITHIN);
              return read(cursor, sweep, new ArrayList<>(), 1);
            });
  }

  private CompletionStage<Page> read(Cursor cursor, Sweep sweep, List<String> orderIds, int page) {
    long start = sweep.daily() ? sweep.startedAt() - FOLLOWED_DAILY : cursor.from();
    String list =
        "/v2/shipments?purchased=true&"
            + pageOf(
                Instant.ofEpochSecond(start),
                Instant.ofEpochSecond(sweep.startedAt() + DAY),
                sweep.lastId());
    return client
        .get(list, Map.of())
        .thenCompose(
            answer -> {
              JsonNode shipments = answer.orTrouble().path("shipments");
              if (!shipments.isArray()) {
                throw ProviderResponse.malformed();
              }
              Sweep further = sweep;
              for (JsonNode json : shipments) {
                EasyPostShipment shipment = new EasyPostShipment(json);
                if (isNews(shipment, cursor, sweep)) {
                  shipment.orderId().ifPresent(orderIds::add);
                }
                further = past(shipment, further);
              }
              if (shipments.isEmpty() || !answer.body().path("has_more").asBoolean()) {
                return completedFuture(page(orderIds, finished(cursor, further)));
              }
              Page soFar = page(orderIds, paused(cursor, further));
              // A rate limit must not throw away the pages before it. The next read meets it again.
              return page == MAX_PAGES_A_READ
                  ? completedFuture(soFar)
                  : read(cursor, further, orderIds, page + 1).exceptionally(trouble -> soFar);
            });
  }

  private static boolean isNews(EasyPostShipment shipment, Cursor cursor, Sweep sweep) {
    if (!shipment.withTheCarrier()) {
      return sweep.daily() && shipment.voidRejected();
    }
    long lastSeen = shipment.createdAt() < cursor.from() ? cursor.dailyAt() : cursor.sweptAt();
    return shipment.trackedAt() >= lastSeen - OVERLAP;
  }

  private static Sweep past(EasyPostShipment shipment, Sweep sweep) {
    boolean follow =
        shipment.onItsWay() && sweep.startedAt() - shipment.createdAt() < FOLLOWED_CLOSELY;
    long from = follow ? Math.min(sweep.from(), shipment.createdAt()) : sweep.from();
    return new Sweep(sweep.startedAt(), sweep.newestEvent(), sweep.daily(), shipment.id(), from);
  }

  private static Cursor paused(Cursor was, Sweep sweep) {
    return new Cursor(was.from(), was.sweptAt(), was.dailyAt(), was.newestEvent(), sweep);
  }

  private static Cursor finished(Cursor was, Sweep sweep) {
    long dailyAt = sweep.daily() ? sweep.startedAt() : was.dailyAt();
    return new Cursor(sweep.from(), sweep.startedAt(), dailyAt, sweep.newestEvent(), null);
  }

  private Page page(List<String> orderIds, Cursor next) {
    return new Page(List.copyOf(orderIds), cursors.write(next));
  }

  /** The query for a page of any list. Without an end, a list stops a month after its start. */
  static String pageOf(Instant start, Instant end, String lastId) {
    return "page_size=%s&start_datetime=%s&end_datetime=%s%s"
        .formatted(
            PAGE_SIZE,
            start.truncatedTo(ChronoUnit.SECONDS),
            end.truncatedTo(ChronoUnit.SECONDS),
            lastId.isEmpty() ? "" : "&before_id=" + lastId);
  }

  private static long timeOf(ProviderResponse answer) {
    return answer.time().orElseThrow(ProviderResponse::malformed).getEpochSecond();
  }
}
