package dev.roundtrip.qa.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.qa.answers.TokenCount;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a call's invoice counts.
 *
 * @param cacheWrites the part of the uncached input that the provider wrote to its cache
 */
public record Billed(TokenCount tokens, long cacheWrites) {
  public static final Billed NOTHING = new Billed(TokenCount.NONE, 0);

  /** Reads a {@code usage} object, as any common server writes it. Null if it has no counts. */
  static @Nullable Billed in(JsonNode usage) {
    long input = usage.path("prompt_tokens").asInt(-1);
    long written = usage.path("completion_tokens").asInt(-1);
    // No call takes no tokens, so zeros stand in for counts that the server does not have.
    if (input < 0 || written < 0 || input + written == 0) {
      return null;
    }
    // Reasoning is billed as output. OpenAI counts it in completion_tokens, but xAI and Gemini only
    // in the total. Without a total, it is known to be left out only where it is the larger.
    long total = usage.path("total_tokens").asInt(0);
    long reasoning = usage.path("completion_tokens_details").path("reasoning_tokens").asInt(0);
    long output = Math.max(total - input, reasoning > written ? written + reasoning : written);

    JsonNode details = usage.path("prompt_tokens_details");
    long cached =
        within(
            input,
            details.path("cached_tokens"),
            usage.path("prompt_cache_hit_tokens"), // DeepSeek
            usage.path("cached_tokens")); // Moonshot and Together
    return new Billed(
        new TokenCount(input, cached, output),
        within(input - cached, details.path("cache_write_tokens")));
  }

  private static long within(long most, JsonNode... spellings) {
    return Math.min(
        most, Stream.of(spellings).mapToInt(count -> count.asInt(0)).reduce(0, Math::max));
  }
}
