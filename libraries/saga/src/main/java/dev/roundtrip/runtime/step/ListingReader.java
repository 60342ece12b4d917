package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a provider's {@link Listing} whenever a partition starts, and says when its state accounts
 * for all of it. Nothing tells a step that Kafka was restored, and a young snapshot looks like a
 * restart. So every start lists, from a cursor that after a mere restart leaves next to nothing.
 *
 * <p>An effect that the partition does not know is kept as forgotten. An order with a change that
 * it does not know is looked at, and the listing ends when every look has its answer.
 */
final class ListingReader {
  private static final Logger LOG = LoggerFactory.getLogger(ListingReader.class);

  /** It grows by half: orders wait for every page, and a provider may fail only some. */
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
  private static final Duration MAX_READ = Duration.ofMinutes(4);

  /**
   * A process that has stood for this long may have missed events that the provider has dropped.
   */
  private static final Duration LONG_GAP = Duration.ofDays(1);

  private static final int MAX_OPEN_LOOKS = 1000;
  private static final int MAX_ID_LENGTH = 512;
  private static final String PROVIDER_USED = "provider-used";

  private final String step;
  private final Listing listing;
  private final Provider provider;
  private final Duration margin;
  private final PartitionContext partition;
  private final ListingCursor cursor;
  private final StateTable<String> cursors;
  private final RunStore store;
  private final ForgottenEffects forgotten;
  private final Consumer<String> look;
  private final Set<String> lookedAt = new HashSet<>();
  private volatile boolean done;
  private volatile boolean providerUsed;
  private volatile Dispatcher.@Nullable Trouble trouble;
  private @Nullable Instant startedAt;
  private @Nullable Instant from;
  private @Nullable String position = "";
  private boolean reading;
  private Duration pause = FIRST_PAUSE;
  private Instant notBefore = Instant.MIN;

  ListingReader(
      String step,
      Provider provider,
      Timing timing,
      PartitionContext partition,
      StateTable<String> cursors,
      RunStore store,
      ForgottenEffects forgotten,
      Consumer<String> look) {
    this.step = step;
    this.provider = provider;
    this.listing = provider.step.listing().orElse(Listing.EMPTY);
    // An effect is prepared up to a call's length before its id is committed.
    this.margin = timing.timeout();
    this.partition = partition;
    this.cursor = new ListingCursor(partition, cursors, store);
    this.cursors = cursors;
    this.providerUsed = cursors.get(PROVIDER_USED).isPresent();
    this.store = store;
    this.forgotten = forgotten;
    this.look = look;
    this.done = provider.step.listing().isEmpty() || cursor.isNew();
  }

  boolean done() {
    return done;
  }

  /** Whether the provider has ever answered for one of the partition's orders. */
  boolean providerUsed() {
    return providerUsed;
  }

  void noteProviderUsed() {
    providerUsed = true;
    noteProviderUsed(cursors);
  }

  static void noteProviderUsed(StateTable<String> cursors) {
    cursors.put(PROVIDER_USED, "true");
  }

  /** The partition has published an event. */
  void acted() {
    if (done && !cursor.olderThan(LONG_GAP, partition.now())) {
      cursor.advance(partition.now(), true);
    }
  }

  void tick(Instant now) {
    if (done && provider.step.listing().isPresent() && cursor.olderThan(LONG_GAP, now)) {
      done = false;
    }
    if (done) {
      cursor.advance(now, false);
      return;
    }
    startedAt = startedAt == null ? now : startedAt;
    from = from == null ? cursor.begin(startedAt).orElse(null) : from;
    if (from == null || reading || now.isBefore(notBefore)) {
      return;
    }
    boolean allAnswered = store.dropReviewed(lookedAt);
    if (position != null && lookedAt.size() < MAX_OPEN_LOOKS) {
      read(from.minus(margin), position);
    } else if (allAnswered) {
      finish(now);
    }
  }

  private void read(Instant since, String at) {
    reading = true;
    var unused =
        completedFuture(at)
            .thenComposeAsync(same -> listing.since(since, at), ForkJoinPool.commonPool())
            .orTimeout(MAX_READ.toSeconds(), TimeUnit.SECONDS)
            .whenComplete(
                (page, failure) ->
                    partition.post(failure == null ? () -> take(page) : () -> failed(failure)));
  }

  private void take(Listing.Page page) {
    reading = false;
    trouble = null;
    pause = FIRST_PAUSE;
    position = page.next();
    page.effects().stream().filter(effect -> isHere(effect.orderId())).forEach(this::take);
    page.changes().stream().filter(change -> isHere(change.orderId())).forEach(this::take);
  }

  private boolean isHere(String orderId) {
    return !orderId.isEmpty()
        && orderId.length() <= MAX_ID_LENGTH
        && Kafka.partitionOf(orderId, provider.partitions.getAsInt()) == partition.number();
  }

  private void take(Listing.Effect effect) {
    Optional<Runs> runs = store.find(effect.orderId());
    // One that was prepared and never committed was never offered to a buyer either.
    boolean accountedFor =
        runs.filter(
                known ->
                    known.mentions(effect.id())
                        || (effect.state() == Listing.State.OPEN
                            && known.checkout().phase() != Phase.PREPARING))
            .isPresent();
    if (!accountedFor) {
      forgotten.change(effect.orderId(), known -> known.with(effect, partition.now()));
    }
    store.forget(effect.orderId());
  }

  private void take(Listing.Change change) {
    forgotten.change(change.orderId(), known -> known.with(change));
    if (store.find(change.orderId()).filter(runs -> runs.mayHaveMissed(change)).isPresent()
        && lookedAt.add(change.orderId())) {
      look.accept(change.orderId());
    }
  }

  /**
   * An adapter's failure has a short code as its message. Any other message may quote a request.
   */
  private void failed(Throwable failure) {
    reading = false;
    String message = String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage());
    String code =
        OutcomeSanitizer.passes(message) && !message.equals("null") ? message : "unreadable";
    Instant now = partition.now();
    Dispatcher.Trouble before = trouble;
    trouble = new Dispatcher.Trouble(code, before == null ? now : before.since(), now);
    if (before == null) {
      notReady().ifPresent(why -> LOG.warn("The step {} is not ready: it is {}.", step, why));
    }
    notBefore = now.plus(pause);
    pause = Collections.min(List.of(pause.plus(pause.dividedBy(2)), LONGEST_PAUSE));
  }

  private void finish(Instant now) {
    cursor.end(now);
    startedAt = null;
    from = null;
    position = "";
    done = true;
    if (forgotten.forPerson() > 0) {
      LOG.warn(
          "The provider of {} has {} charges or labels that no order accounts for. Send those orders again, or see roundtrip forgotten {}.",
          step,
          forgotten.forPerson(),
          step);
    }
  }

  /** What keeps the list, or the looks that it has led to, from being read. From any thread. */
  Optional<Dispatcher.Trouble> trouble() {
    return done ? Optional.empty() : Optional.ofNullable(trouble).or(provider.dispatcher::trouble);
  }

  /**
   * From any thread. A shop that has never used its provider may have none that answers. It is
   * ready, and only an order that needs the provider waits for the listing.
   */
  Optional<String> notReady() {
    if (done || !providerUsed) {
      return Optional.empty();
    }
    return Optional.of(
        trouble()
            .map(
                it ->
                    "waiting for its provider (%s), which must say what has happened there since this step last ran"
                        .formatted(it.code()))
            .orElse("learning what has happened at its provider since this step last ran"));
  }
}
