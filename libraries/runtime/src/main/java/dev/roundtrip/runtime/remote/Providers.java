package dev.roundtrip.runtime.remote;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Payment's or shipping's provider, and the one before it if the shop has changed. Only the
 * provider that took an order can undo it, so an order stays with the one of its time of placing.
 */
public final class Providers implements Step {
  private static final List<String> CONNECTION = List.of("protocol", "url", "key");
  private static final String BETWEEN_CURSORS = "\n";

  private record Former(Step provider, Instant until) {}

  private final Step current;
  private final Optional<Former> former;

  private Providers(Step current, Optional<Former> former) {
    this.current = current;
    this.former = former;
  }

  /** By the host's settings. {@code usual} makes the adapter that is used unless it is HTTP. */
  public static Step of(Host host, String step, Function<Settings, Step> usual) {
    return of(host, step, usual, Map.of());
  }

  /** The same, with further protocols by name, which need no settings. */
  public static Step of(
      Host host, String step, Function<Settings, Step> usual, Map<String, Step> others) {
    Function<Settings, Step> connect =
        settings ->
            Optional.ofNullable(others.get(settings.text(step + ".protocol")))
                .or(() -> HttpStep.standIn(host.vertx(), settings, step, others.keySet()))
                .orElseGet(() -> usual.apply(settings));
    return new Providers(connect.apply(host.settings()), former(host.settings(), step, connect));
  }

  private static Optional<Former> former(
      Settings settings, String step, Function<Settings, Step> connect) {
    String prefix = step + ".former.";
    if (settings.under(prefix).values().stream().allMatch(String::isEmpty)) {
      return Optional.empty();
    }
    Instant until;
    try {
      until = OffsetDateTime.parse(settings.text(prefix + "until")).toInstant();
    } catch (DateTimeParseException e) {
      throw settings.invalid(prefix + "until", "a time such as 2027-03-01T09:00+09:00");
    }
    // Nothing is inherited, so that neither provider can get the other's key.
    Settings own = settings;
    for (String name : CONNECTION) {
      own = own.without(step + '.' + name);
      if (settings.isSet(prefix + name)) {
        own = own.with(step + '.' + name, settings.text(prefix + name));
      }
    }
    try {
      return Optional.of(new Former(connect.apply(own), until));
    } catch (BadInputException e) {
      throw new BadInputException(
          "The settings %s* stand for %s.*, and with them: %s"
              .formatted(prefix, step, e.getMessage()));
    }
  }

  private Step of(Work work) {
    return former
        .filter(old -> work.context().placedAt().isBefore(old.until()))
        .map(Former::provider)
        .orElse(current);
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    return of(work).prepare(work, order);
  }

  @Override
  public boolean skips(Work work, Order order) {
    return of(work).skips(work, order);
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    return of(work).execute(work, order);
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return of(work).lookUp(work);
  }

  @Override
  public CompletionStage<Outcome> lookUpWithSecret(Work work, Consumer<String> clientSecret) {
    return of(work).lookUpWithSecret(work, clientSecret);
  }

  @Override
  public CompletionStage<Outcome> lookUpWithLabel(
      Work work, LabelFormat format, Consumer<byte[]> file) {
    return of(work).lookUpWithLabel(work, format, file);
  }

  @Override
  public CompletionStage<Outcome> findOrder(String providersId, Consumer<String> orderId) {
    return current.findOrder(providersId, orderId);
  }

  @Override
  public CompletionStage<Outcome> capture(Work work) {
    return of(work).capture(work);
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return of(work).compensate(work);
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return of(work).abandon(work);
  }

  @Override
  public boolean handlesParts(Work work) {
    return of(work).handlesParts(work);
  }

  @Override
  public CompletionStage<Outcome> review(Work work) {
    return of(work).review(work);
  }

  @Override
  public boolean sandbox() {
    return current.sandbox() && former.map(old -> old.provider().sandbox()).orElse(true);
  }

  @Override
  public Limits limits() {
    return current.limits();
  }

  @Override
  public Optional<Listing> listing() {
    if (former.isEmpty()) {
      return current.listing();
    }
    Optional<Listing> ofFormer = former.get().provider().listing();
    return current.listing().isEmpty() && ofFormer.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new BothListings(
                current.listing(), ofFormer.orElse(Listing.EMPTY), former.get().until()));
  }

  @Override
  public Optional<Feed> feed() {
    Optional<Feed> ofCurrent = current.feed();
    Optional<Feed> ofFormer = former.flatMap(old -> old.provider().feed());
    return ofCurrent.isEmpty() && ofFormer.isEmpty()
        ? Optional.empty()
        : Optional.of(new BothFeeds(ofCurrent, ofFormer));
  }

  /** Its cursor is the current provider's, and on a second line the former's. */
  private record BothFeeds(Optional<Feed> current, Optional<Feed> former) implements Feed {
    @Override
    public CompletionStage<Page> since(String cursor) {
      String[] cursors = cursor.split(BETWEEN_CURSORS, 2);
      return read(current, cursors[0])
          .thenCombine(
              read(former, cursors.length > 1 ? cursors[1] : ""),
              (now, old) ->
                  new Page(
                      Stream.concat(now.orderIds().stream(), old.orderIds().stream()).toList(),
                      former.isEmpty()
                          ? now.cursor()
                          : now.cursor() + BETWEEN_CURSORS + old.cursor(),
                      now.whole() && old.whole()));
    }

    /** One that fails keeps its place, and does not hold up the other. */
    private static CompletionStage<Page> read(Optional<Feed> feed, String cursor) {
      return feed.map(
              each ->
                  completedFuture(cursor)
                      .thenCompose(each::since)
                      .exceptionally(failure -> new Page(List.of(), cursor, false)))
          .orElseGet(() -> completedFuture(new Page(List.of(), "")));
    }

    @Override
    public int readsEarnedByAnEffect() {
      return current.map(Feed::readsEarnedByAnEffect).orElse(0);
    }
  }
}
