package dev.roundtrip.payment.provider;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.CursorFormat;
import dev.roundtrip.runtime.step.Feed;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/**
 * Follows Stripe's events, so that no webhook is needed. Times are seconds of Stripe's clock.
 *
 * <p>Stripe does not promise to list events in the order of their times, so a read goes back before
 * the newest event seen. The list also holds every plain charge, so only one read in some minutes
 * goes far back. A read is bounded, and leaves what it does not reach to the following ones.
 */
final class StripeFeed implements Feed {
  private static final long LONG_OVERLAP = Duration.ofMinutes(10).toSeconds();
  private static final long SHORT_OVERLAP = Duration.ofSeconds(10).toSeconds();
  private static final Duration BETWEEN_LONG_READS = Duration.ofMinutes(4);
  private static final int MAX_EVENTS_A_READ = 5000;

  /** Past this many in one overlap, an event prompts more than once. */
  private static final int MAX_REMEMBERED = 100_000;

  /**
   * Stripe allows 500 reads a transaction over 30 days, or 10,000 if that is more. The first 20
   * transactions therefore add nothing, and their reads must fit beside the 8,640 regular ones.
   */
  private static final int READS_EARNED_BY_A_CHARGE = 40;

  /** Both ends are included. */
  record Span(long from, long until) {}

  /**
   * What is stored between reads.
   *
   * @param from where the long overlap starts
   * @param unread what earlier reads did not reach, newest first
   * @param mark tells this cursor from one whose page named other orders
   */
  record Cursor(long from, List<Span> unread, String mark) {}

  /**
   * What only saves work, and is lost in a restart. It holds for one cursor: if another comes back,
   * the page was not committed, and its events have not prompted.
   *
   * @param seen the events that have prompted, with their times
   * @param newestSince since when {@code newest} has been the time of the newest event
   */
  private record Memory(
      String cursor, Map<String, Long> seen, long newest, Instant newestSince, Instant longRead) {
    static final Memory BLANK = new Memory("", Map.of(), 0, Instant.MAX, Instant.EPOCH);
  }

  private final Stripe stripe;
  private final InstantSource clock;
  private final CursorFormat<Cursor> cursors;

  private volatile Memory memory = Memory.BLANK;

  StripeFeed(Stripe stripe, String url, InstantSource clock) {
    this.cursors = new CursorFormat<>(url, Cursor.class);
    this.stripe = stripe;
    this.clock = clock;
  }

  @Override
  public CompletionStage<Page> since(String stored) {
    Cursor cursor = cursors.read(stored).orElseGet(() -> new Cursor(0, List.of(), ""));
    Memory last = memory;
    return new Read(cursor, last.cursor().equals(stored) ? last : Memory.BLANK).run();
  }

  @Override
  public int readsEarnedByAnEffect() {
    return READS_EARNED_BY_A_CHARGE;
  }

  /** One read. Its requests follow one another, so that a long list is no burst. */
  private final class Read {
    private final Instant startedAt = clock.instant();
    private final Cursor cursor;
    private final Memory before;
    private final boolean isLong;
    private final Map<String, Long> seen;
    private final List<StripeEvent> fresh = new ArrayList<>();
    private final List<Span> unread = new ArrayList<>();
    private long newest;
    private int listed;
    private long reached;

    Read(Cursor cursor, Memory before) {
      this.cursor = cursor;
      this.before = before;
      this.isLong =
          Duration.between(before.longRead(), startedAt).abs().compareTo(BETWEEN_LONG_READS) >= 0;
      this.seen = new HashMap<>(before.seen());
      this.newest = before.newest();
    }

    CompletionStage<Page> run() {
      long from = isLong ? cursor.from() : Math.max(cursor.from(), newest - SHORT_OVERLAP);
      CompletionStage<?> done = list(new Span(from, Long.MAX_VALUE));
      if (!cursor.unread().isEmpty()) {
        done = done.thenCompose(recent -> list(cursor.unread().get(0)));
      }
      return done.thenCompose(all -> orders()).thenApply(this::page);
    }

    private CompletionStage<?> list(Span span) {
      Map<String, String> filter = new HashMap<>(Stripe.listOf("types", StripeEvent.TYPES));
      filter.put("created[gte]", Long.toString(span.from()));
      if (span.until() != Long.MAX_VALUE) {
        filter.put("created[lte]", Long.toString(span.until()));
      }
      listed = 0;
      reached = span.until();
      return stripe
          .visit("/events", filter, event -> take(event, span))
          .handle(
              (all, trouble) -> {
                if (trouble != null) {
                  leaveRestOf(span, trouble);
                }
                return span;
              });
    }

    /** A page that fails must not throw away those before it. */
    private void leaveRestOf(Span span, Throwable trouble) {
      if (reached == span.until()) {
        throw new CompletionException(trouble);
      }
      unread.add(new Span(span.from(), reached));
    }

    private boolean take(JsonNode event, Span span) {
      long created = Stripe.number(event, "created");
      // Stopping within the span's last second would leave the same span to read again.
      if (++listed > MAX_EVENTS_A_READ && created < span.until()) {
        unread.add(new Span(span.from(), created));
        return false;
      }
      reached = created;
      newest = Math.max(newest, created);
      Optional<StripeEvent> news = StripeEvent.of(event).filter(it -> !seen.containsKey(it.id()));
      if (news.isPresent()) {
        fresh.add(news.get());
        if (seen.size() < MAX_REMEMBERED) {
          seen.put(news.get().id(), created);
        }
      }
      return true;
    }

    private CompletionStage<List<String>> orders() {
      List<String> orderIds = new ArrayList<>();
      CompletionStage<?> done = completedFuture(orderIds);
      for (StripeEvent event : fresh) {
        done =
            done.thenCompose(previous -> stripe.orderOf(event.orderId(), event.paymentId()))
                .thenAccept(orderId -> orderId.ifPresent(orderIds::add));
      }
      return done.thenApply(last -> orderIds);
    }

    private Page page(List<String> orderIds) {
      boolean quiet = newest == before.newest();
      long from = isLong ? Math.max(cursor.from(), overlapStart(quiet)) : cursor.from();
      cursor.unread().stream().skip(1).forEach(unread::add);
      String mark = fresh.isEmpty() ? cursor.mark() : UUID.randomUUID().toString();
      String text = cursors.write(new Cursor(from, unread, mark));
      long needed = unread.stream().mapToLong(Span::from).reduce(from, Math::min);
      seen.values().removeIf(created -> created < needed);
      memory =
          new Memory(
              text,
              seen,
              newest,
              quiet ? before.newestSince() : clock.instant(),
              isLong ? startedAt : before.longRead());
      return new Page(orderIds, text);
    }

    /** It moves on while no events come, or an idle shop would read its last burst for ever. */
    private long overlapStart(boolean quiet) {
      long idle = quiet ? startedAt.getEpochSecond() - before.newestSince().getEpochSecond() : 0;
      return newest + Math.min(1, Math.max(0, idle) - LONG_OVERLAP);
    }
  }
}
