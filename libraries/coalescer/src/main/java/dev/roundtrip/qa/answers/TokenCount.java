package dev.roundtrip.qa.answers;

/**
 * Tokens, as a provider bills them.
 *
 * @param cachedInput the part of {@code input} that the provider had cached
 */
public record TokenCount(long input, long cachedInput, long output) {
  public static final TokenCount NONE = new TokenCount(0, 0, 0);

  public TokenCount plus(TokenCount more) {
    return new TokenCount(input + more.input, cachedInput + more.cachedInput, output + more.output);
  }
}
