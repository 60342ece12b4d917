package dev.roundtrip.qa.answers;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Makes equal prompts share one call to the model that it wraps, and reuses the answer for a while.
 *
 * <p>One cache is both the register of calls in flight and the store of answers, so there is no
 * moment at which a prompt is in neither. A call belongs to no caller: each gets a future of its
 * own, and cancelling that cancels nothing. Calls in flight are never evicted, so the model must
 * bound them.
 */
public final class Coalescer implements Model {
  private static final Duration USUAL_LIFETIME = Duration.ofSeconds(60);
  private static final long USUAL_BYTES = 32L * 1024 * 1024;
  private static final int BYTES_PER_ENTRY = 512;

  /** A failure is a value here, because Caffeine would log each one with its stack. */
  private record Outcome(CompletableFuture<Answer> call, int length) {}

  private final Model model;
  private final AsyncCache<Prompt, Outcome> calls;

  public Coalescer(Model model) {
    this(model, USUAL_LIFETIME, USUAL_BYTES, InstantSource.system());
  }

  /**
   * Wraps the model.
   *
   * @param lifetime counted from the answer's arrival
   */
  public Coalescer(Model model, Duration lifetime, long maxBytes, InstantSource clock) {
    this.model = model;
    this.calls =
        Caffeine.newBuilder()
            .expireAfterWrite(lifetime)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
            .maximumWeight(maxBytes)
            .weigher(Coalescer::bytesOf)
            .executor(Runnable::run)
            .buildAsync();
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    CompletableFuture<Outcome> earlier = calls.getIfPresent(prompt);
    if (earlier == null) {
      CompletableFuture<Outcome> first = new CompletableFuture<>();
      earlier = calls.asMap().putIfAbsent(prompt, first);
      if (earlier == null) {
        call(prompt, first);
        return first.thenCompose(Outcome::call);
      }
    }
    Source reuse = earlier.isDone() ? Source.CACHE : Source.SHARED;
    return earlier.thenCompose(Outcome::call).thenApply(answer -> answer.reusedAs(reuse));
  }

  /**
   * The next such prompt makes a new call. Whoever already waits still gets the old one's answer.
   */
  public void forget(Predicate<Prompt> which) {
    calls.asMap().keySet().removeIf(which);
  }

  private void call(Prompt prompt, CompletableFuture<Outcome> outcome) {
    CompletableFuture<Answer> call = model.answerOrFail(prompt);
    var unused =
        call.whenComplete(
            (answer, failure) -> {
              // Before anyone hears of it, so that whoever asks again gets a new call.
              if (failure != null || !answer.worthKeeping()) {
                calls.asMap().remove(prompt, outcome);
              }
              outcome.complete(new Outcome(call, failure == null ? answer.text().length() : 0));
            });
  }

  private static int bytesOf(Prompt prompt, Outcome outcome) {
    Question question = prompt.question();
    return BYTES_PER_ENTRY
        + Character.BYTES
            * (prompt.productId().length()
                + question.text().length()
                + question.key().length()
                + outcome.length());
  }
}
