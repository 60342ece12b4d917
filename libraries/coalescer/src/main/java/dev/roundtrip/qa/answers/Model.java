package dev.roundtrip.qa.answers;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Something that answers prompts: a provider's client, or a wrapper around one. */
@FunctionalInterface
public interface Model {
  /** Returns at once. The result must come or fail in a bounded time. */
  CompletableFuture<Answer> answer(Prompt prompt);

  /** The same, for callers that must hear of a throw as they hear of any other failure. */
  default CompletableFuture<Answer> answerOrFail(Prompt prompt) {
    return completedFuture(prompt).thenCompose(this::answer).thenApply(Objects::requireNonNull);
  }
}
