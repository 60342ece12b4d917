package dev.roundtrip.qa.answers;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes shoppers' identical questions share one call to the model that it wraps, and reuses a whole
 * answer for a while. {@link SharedCalls} does the same for streams, and for any other kind of
 * request.
 */
public final class Coalescer implements Model {
  private static final Duration USUAL_LIFETIME = Duration.ofSeconds(60);
  private static final long USUAL_BYTES = 32L * 1024 * 1024;

  private final Model model;
  private final SharedCalls<Prompt, String, Answer> calls;

  /** Equal prompts share an answer. */
  public Coalescer(Model model) {
    this(model, prompt -> prompt);
  }

  /** Prompts with equal keys share an answer, so a key must hold all that can change one. */
  public Coalescer(Model model, Function<Prompt, ?> key) {
    this(model, key, USUAL_LIFETIME, USUAL_BYTES, () -> Instant.EPOCH.plusNanos(System.nanoTime()));
  }

  /** Equal prompts share an answer, for its lifetime from its arrival. */
  public Coalescer(Model model, Duration lifetime, long maxBytes, InstantSource clock) {
    this(model, prompt -> prompt, lifetime, maxBytes, clock);
  }

  public Coalescer(
      Model model, Function<Prompt, ?> key, Duration lifetime, long maxBytes, InstantSource clock) {
    this.model = model;
    this.calls = new SharedCalls<>(new PromptSharing(key), lifetime, maxBytes, clock);
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    StreamReader<String, Answer> reader = calls.read(prompt, pieces -> model.answer(prompt));
    return reader.whole().thenApply(answer -> answer.from(reader.source()));
  }

  /**
   * Drops the calls that such prompts made. Whoever already waits for one still gets its answer.
   */
  public void forget(Predicate<Prompt> which) {
    calls.forget(which);
  }
}
