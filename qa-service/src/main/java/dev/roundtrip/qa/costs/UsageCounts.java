package dev.roundtrip.qa.costs;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.TokenCount;
import org.jspecify.annotations.Nullable;

/**
 * Counts of questions, by how each was answered, and of the calls behind them.
 *
 * @param unmeteredCalls calls whose tokens the provider has not reported. It is -1 where a call
 *     that was counted at its start gets its tokens
 * @param saved what the shared and cached answers took when the model wrote them
 */
public record UsageCounts(
    long model,
    long shared,
    long cache,
    long fallback,
    long errors,
    long calls,
    long unmeteredCalls,
    TokenCount used,
    TokenCount saved) {
  public static final UsageCounts NONE =
      new UsageCounts(0, 0, 0, 0, 0, 0, 0, TokenCount.NONE, TokenCount.NONE);
  public static final UsageCounts ERROR =
      new UsageCounts(0, 0, 0, 0, 1, 0, 0, TokenCount.NONE, TokenCount.NONE);

  public static UsageCounts of(Answer answer) {
    return of(answer.source(), answer.tokens());
  }

  /** One answer, which took those tokens when the model wrote it. */
  public static UsageCounts of(Source source, @Nullable TokenCount taken) {
    TokenCount none = TokenCount.NONE;
    TokenCount tokens = requireNonNullElse(taken, none);
    return switch (source) {
      case MODEL -> new UsageCounts(1, 0, 0, 0, 0, 0, 0, none, none);
      case SHARED -> new UsageCounts(0, 1, 0, 0, 0, 0, 0, none, tokens);
      case CACHE -> new UsageCounts(0, 0, 1, 0, 0, 0, 0, none, tokens);
      case FALLBACK -> new UsageCounts(0, 0, 0, 1, 0, 0, 0, none, none);
    };
  }

  public static UsageCounts ofCall(@Nullable TokenCount tokens) {
    TokenCount used = requireNonNullElse(tokens, TokenCount.NONE);
    return new UsageCounts(0, 0, 0, 0, 0, 1, tokens == null ? 1 : 0, used, TokenCount.NONE);
  }

  /** Turns a call that was counted without tokens into one with them. */
  public static UsageCounts ofMetering(TokenCount used) {
    return new UsageCounts(0, 0, 0, 0, 0, 0, -1, used, TokenCount.NONE);
  }

  /** More tokens of a call that is counted elsewhere. */
  public static UsageCounts ofTokens(TokenCount used) {
    return new UsageCounts(0, 0, 0, 0, 0, 0, 0, used, TokenCount.NONE);
  }

  /** Whether it says anything of a call, rather than only of answers. */
  public boolean aboutCalls() {
    return calls != 0 || unmeteredCalls != 0 || !used.equals(TokenCount.NONE);
  }

  public long questions() {
    return model + shared + cache + fallback + errors;
  }

  public UsageCounts plus(UsageCounts more) {
    return new UsageCounts(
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
