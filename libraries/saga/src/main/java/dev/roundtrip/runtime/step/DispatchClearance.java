package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the order service from dispatching on a view that a restore has made too old. Its worker
 * cannot tell a restore from a restart. So before an order that is older than the worker may leave,
 * payment and shipping are asked, on the prompts topic, whether they have told all that their
 * providers know. Only an answer to this very worker counts, because a restore brings back old
 * ones.
 */
public final class DispatchClearance {
  private static final List<String> STEPS = List.of(Route.PAYMENT, Route.SHIPPING);
  private static final Duration MAX_WAIT = Duration.ofSeconds(10);
  private static final Duration ASK_AGAIN = Duration.ofSeconds(3);

  /** Also leaves the worker time to hear of the events that were committed before an answer. */
  private static final Duration BETWEEN_FETCHES = Duration.ofMillis(100);

  private static final int MAX_WAITING = 10_000;

  private record Waiting(
      String orderId, Instant placedAt, Instant until, CompletableFuture<Void> cleared) {}

  /** What one step has answered for. */
  private static final class Vouched {
    Instant placedFrom = Instant.MAX;
    final Cache<String, Boolean> orders =
        Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_WAITING).build();
  }

  private final PartitionContext partition;
  private final String question = UUID.randomUUID().toString();
  private final Map<String, Vouched> vouched =
      STEPS.stream().collect(toMap(step -> step, step -> new Vouched()));
  private final List<Waiting> waiting = new ArrayList<>();
  private final List<Prompt> answers = new ArrayList<>();
  private final Map<String, Instant> askedAt = new HashMap<>();
  private PromptInbox.@Nullable Source source;
  private Instant startedAt = Instant.MAX;
  private long offset = PromptInbox.Source.END;
  private boolean fetching;
  private Instant fetchedAt = Instant.EPOCH;

  public DispatchClearance(PartitionContext partition) {
    this.partition = partition;
  }

  /** Format 1 would not answer, so until the upgrade is finished nothing is asked. */
  public boolean clears(String orderId, Instant placedAt) {
    return !placedAt.isBefore(startedAt)
        || !partition.upgrade().finished(Part.FORMAT)
        || unanswered(orderId, placedAt).isEmpty();
  }

  private List<String> unanswered(String orderId, Instant placedAt) {
    return STEPS.stream()
        .filter(
            step -> {
              Vouched known = requireNonNull(vouched.get(step));
              return placedAt.isBefore(known.placedFrom)
                  && known.orders.getIfPresent(orderId) == null;
            })
        .toList();
  }

  /** Completes when it is worth asking {@link #clears} again, or fails with a 503. */
  public CompletableFuture<Void> await(String orderId, Instant placedAt, PromptTopic prompts) {
    if (waiting.size() >= MAX_WAITING) {
      throw new Problem(
          429, "Too many dispatches are waiting. Keep the parcel, and send this again.");
    }
    source = prompts;
    Waiting added =
        new Waiting(orderId, placedAt, partition.now().plus(MAX_WAIT), new CompletableFuture<>());
    waiting.add(added);
    return added.cleared();
  }

  public void tick(Instant now) {
    startedAt = startedAt.equals(Instant.MAX) ? now : startedAt;
    if (waiting.isEmpty()) {
      return;
    }
    if (!fetching && FeedReader.passed(BETWEEN_FETCHES, fetchedAt, now)) {
      if (STEPS.stream().map(Topics::of).allMatch(partition::caughtUpOn)) {
        answers.forEach(this::take);
        answers.clear();
      }
      release(now);
      if (answers.isEmpty() && !waiting.isEmpty()) {
        ask(now);
        fetch(requireNonNull(source));
      }
    } else if (waiting.get(0).until().isBefore(now)) {
      release(now);
    }
  }

  private void take(Prompt answer) {
    Vouched known = vouched.get(answer.getAnsweredBy());
    if (known != null) {
      known.orders.put(answer.getOrderId(), true);
      known.placedFrom = requireNonNullElse(answer.getCoversFrom(), known.placedFrom);
    }
  }

  private void release(Instant now) {
    List<Waiting> all = List.copyOf(waiting);
    waiting.clear();
    for (Waiting each : all) {
      List<String> steps = unanswered(each.orderId(), each.placedAt());
      if (steps.isEmpty()) {
        each.cleared().complete(null);
      } else if (each.until().isBefore(now)) {
        each.cleared()
            .completeExceptionally(
                new Problem(
                    503,
                    "Since the order service started, %s has not said what its provider knows of this order, so it is not dispatched. Keep the parcel, and send this again."
                        .formatted(String.join(" or ", steps))));
      } else {
        waiting.add(each);
      }
    }
    askedAt.values().removeIf(time -> FeedReader.passed(ASK_AGAIN, time, now));
  }

  /** Not before the topic's end is known, or an answer could be passed over. */
  private void ask(Instant now) {
    for (Waiting each : waiting) {
      if (offset != PromptInbox.Source.END && askedAt.putIfAbsent(each.orderId(), now) == null) {
        for (String step : unanswered(each.orderId(), each.placedAt())) {
          partition.publish(
              Topics.PROMPTS,
              each.orderId(),
              new Prompt(step, each.orderId(), question, null, null));
        }
      }
    }
  }

  private void fetch(PromptInbox.Source prompts) {
    fetching = true;
    PromptInbox.Batch none = new PromptInbox.Batch(List.of(), offset);
    var unused =
        prompts
            .from(partition.number(), offset)
            .exceptionally(triedAgainSoon -> none)
            .thenAccept(batch -> partition.post(() -> fetched(batch)));
  }

  private void fetched(PromptInbox.Batch batch) {
    fetching = false;
    fetchedAt = partition.now();
    offset = batch.next();
    batch.prompts().stream()
        .filter(prompt -> prompt.getAnsweredBy() != null && question.equals(prompt.getQuestion()))
        .forEach(answers::add);
  }

  /** The requests go on to the partition's next owner. */
  public void close() {
    waiting.forEach(each -> each.cleared().complete(null));
  }
}
