package dev.roundtrip.qa.costs;

import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import org.jspecify.annotations.Nullable;

/**
 * What a request is counted under, and cleared by.
 *
 * @param question null for a program's own prompt, of which nothing is stored
 */
public record AskedAbout(String productId, @Nullable Question question) {
  public static AskedAbout of(Prompt prompt) {
    return new AskedAbout(prompt.productId(), prompt.question());
  }
}
