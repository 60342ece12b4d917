package dev.roundtrip.qa.answers;

import org.jspecify.annotations.Nullable;

/**
 * What to tell the customer.
 *
 * @param tokens what the model took to write it; null if the provider did not say
 * @param model which one wrote it, where there is more than one
 */
public record Answer(
    String text,
    Source source,
    @Nullable TokenCount tokens,
    boolean truncated,
    @Nullable String model) {
  public Answer(String text, Source source, @Nullable TokenCount tokens, boolean truncated) {
    this(text, source, tokens, truncated, null);
  }

  /** A model's whole answer. */
  public static Answer of(String text) {
    return new Answer(text, Source.MODEL, null, false);
  }

  public static Answer fallback(String text) {
    return new Answer(text, Source.FALLBACK, TokenCount.NONE, false);
  }

  boolean worthKeeping() {
    return source != Source.FALLBACK && !truncated && !text.isBlank();
  }

  /** As one reader of its call has it. A fallback stays one, whoever reads it. */
  public Answer from(Source readers) {
    return source == Source.FALLBACK || readers == Source.MODEL
        ? this
        : new Answer(text, readers, tokens, truncated, model);
  }
}
