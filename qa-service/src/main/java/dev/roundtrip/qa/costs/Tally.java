package dev.roundtrip.qa.costs;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.TokenCount;
import org.jspecify.annotations.Nullable;

/**
 * Counts of questions, by how each was answered, and of the calls behind them.
 *
 * @param unmeteredCalls calls whose tokens the provider did not report
 * @param saved what the shared and cached answers took when the model wrote them
 */
public record Tally(
    long model,
    long shared,
    long cache,
    long fallback,
    long errors,
    long calls,
    long unmeteredCalls,
    TokenCount used,
    TokenCount saved) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0, TokenCount.NONE, TokenCount.NONE);
  public static final Tally ERROR =
      new Tally(0, 0, 0, 0, 1, 0, 0, TokenCount.NONE, TokenCount.NONE);

  public static Tally of(Answer answer) {
    TokenCount none = TokenCount.NONE;
    TokenCount tokens = requireNonNullElse(answer.tokens(), none);
    return switch (answer.source()) {
      case MODEL -> new Tally(1, 0, 0, 0, 0, 0, 0, none, none);
      case SHARED -> new Tally(0, 1, 0, 0, 0, 0, 0, none, tokens);
      case CACHE -> new Tally(0, 0, 1, 0, 0, 0, 0, none, tokens);
      case FALLBACK -> new Tally(0, 0, 0, 1, 0, 0, 0, none, none);
    };
  }

  public static Tally ofCall(@Nullable TokenCount tokens) {
    TokenCount used = requireNonNullElse(tokens, TokenCount.NONE);
    return new Tally(0, 0, 0, 0, 0, 1, tokens == null ? 1 : 0, used, TokenCount.NONE);
  }

  public long questions() {
    return model + shared + cache + fallback + errors;
  }

  public Tally plus(Tally more) {
    return new Tally(
        model + more.model,
        shared + more.shared,
        cache + more.cache,
        fallback + more.fallback,
        errors + more.errors,
        calls + more.calls,
        unmeteredCalls + more.unmeteredCalls,
        used.plus(more.used),
        saved.plus(more.saved));
  }
}
