package dev.roundtrip.qa.answers;

import org.jspecify.annotations.Nullable;

/**
 * What to tell the customer.
 *
 * @param tokens what the model took to write it; null if the provider did not say
 */
public record Answer(String text, Source source, @Nullable TokenCount tokens, boolean truncated) {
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

  Answer reusedAs(Source reuse) {
    return source == Source.FALLBACK ? this : new Answer(text, reuse, tokens, truncated);
  }
}
