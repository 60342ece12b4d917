package dev.roundtrip.runtime.step;

import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A step's side of {@link DispatchClearance}. Once its listing is read, one answer serves for every
 * order that the listing covers. Any other order is looked at first, and answered for by itself.
 * One in which the provider has had no part waits for neither.
 */
final class DispatchQuestions {
  /** The order service asks again. */
  private static final int MAX_OPEN = 10_000;

  private final RunRules rules;
  private final PartitionContext partition;
  private final RunStore store;
  private final DeferredReviews deferred;
  private final Optional<Instant> listedFrom;
  private final Consumer<String> review;
  private final Map<String, Prompt> open = new HashMap<>();
  private boolean everyOrderReviewed;

  DispatchQuestions(
      RunRules rules,
      Provider provider,
      PartitionContext partition,
      RunStore store,
      DeferredReviews deferred,
      Consumer<String> review) {
    this.rules = rules;
    this.partition = partition;
    this.store = store;
    this.deferred = deferred;
    this.listedFrom = provider.step.listing().map(Listing::coversFrom);
    this.review = review;
  }

  /** Needs no listing. Says whether the question is answered. */
  boolean answerIfUninvolved(Prompt question) {
    boolean uninvolved =
        store.find(question.getOrderId()).filter(rules::involvesProvider).isEmpty();
    if (uninvolved) {
      answer(question, null);
    }
    return uninvolved;
  }

  void asked(Prompt question) {
    String orderId = question.getOrderId();
    Optional<Runs> runs = store.find(orderId);
    if (everyOrderReviewed
        && runs.isPresent()
        && listedFrom
            .filter(from -> !runs.get().checkout().context().placedAt().isBefore(from))
            .isPresent()) {
      answer(question, listedFrom.get());
    } else if (!answerIfUninvolved(question)
        && open.size() < MAX_OPEN
        && open.put(orderId, question) == null) {
      review.accept(orderId);
    }
  }

  void tick() {
    everyOrderReviewed = deferred.allAnswered(store);
    for (var questions = open.values().iterator(); questions.hasNext(); ) {
      Prompt question = questions.next();
      if (!store.get(question.getOrderId()).underReview()) {
        questions.remove();
        answer(question, null);
      }
    }
  }

  /** In a later transaction than what the looks found, so that those events are readable first. */
  private void answer(Prompt question, @Nullable Instant coversFrom) {
    Prompt answer =
        new Prompt(
            Route.ORDER, question.getOrderId(), question.getQuestion(), rules.step(), coversFrom);
    partition.afterCommit(
        () ->
            partition.post(() -> partition.publish(Topics.PROMPTS, question.getOrderId(), answer)));
  }
}
