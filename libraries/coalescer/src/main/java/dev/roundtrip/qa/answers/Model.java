package dev.roundtrip.qa.answers;

import java.util.concurrent.CompletableFuture;

/** Something that answers prompts: a provider's client, or a wrapper around one. */
@FunctionalInterface
public interface Model {
  /** Returns at once. The result must come or fail in a bounded time. */
  CompletableFuture<Answer> answer(Prompt prompt);
}
