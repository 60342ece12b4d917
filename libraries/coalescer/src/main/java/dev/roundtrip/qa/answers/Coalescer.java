package dev.roundtrip.qa.answers;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes shoppers' identical questions share one call to the model that it wraps, and reuses a whole
 * answer for a while. {@link SharedCalls} does the same for any other kind of request.
 */
public final class Coalescer implements Model {
  private static final Duration USUAL_LIFETIME = Duration.ofSeconds(60);
  private static final long USUAL_BYTES = 32L * 1024 * 1024;

  private final SharedCalls<Object, Prompt, Answer> calls;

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
    this.calls = new SharedCalls<>(model::answer, new Prompts(key), lifetime, maxBytes, clock);
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    return calls.answer(prompt);
  }

  /**
   * Drops the calls that such prompts made. Whoever already waits for one still gets its answer.
   */
  public void forget(Predicate<Prompt> which) {
    calls.forget(which);
  }

  private record Prompts(Function<Prompt, ?> key) implements Sharing<Object, Prompt, Answer> {
    @Override
    public Object keyOf(Prompt prompt) {
      return key.apply(prompt);
    }

    @Override
    public int bytesOf(Prompt prompt, Answer answer) {
      Question question = prompt.question();
      return Character.BYTES
          * (prompt.productId().length()
              + question.text().length()
              + question.key().length()
              + answer.text().length());
    }

    @Override
    public boolean worthKeeping(Answer answer) {
      return answer.worthKeeping();
    }

    @Override
    public Answer reused(Answer answer, Source source) {
      return answer.reusedAs(source);
    }
  }
}
