package dev.roundtrip.qa.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.qa.answers.TokenCount;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's whole answer.
 *
 * @param body a {@code chat.completion}
 * @param model the one that was asked, whose price applies
 */
public record Completion(JsonNode body, String model) {
  private static final Set<String> FINISHED = Set.of("stop", "tool_calls", "function_call");

  /** Null if the server did not say. */
  public @Nullable Billed billed() {
    return Billed.in(body.path("usage"));
  }

  public @Nullable TokenCount tokens() {
    Billed billed = billed();
    return billed == null ? null : billed.tokens();
  }

  /** Whether every choice came to its own end, unrefused, and says or calls something. */
  public boolean finished() {
    return body.path("choices")
        .valueStream()
        .allMatch(
            choice ->
                FINISHED.contains(choice.path("finish_reason").asText())
                    && !refused(choice)
                    && !blank(choice.path("message")));
  }

  static boolean refused(JsonNode choice) {
    return choice.path("finish_reason").asText().equals("content_filter")
        || !choice.path("message").path("refusal").asText("").isBlank();
  }

  private static boolean blank(JsonNode message) {
    return ChatJson.textOf(message.path("content")).isBlank()
        && Stream.of("tool_calls", "function_call", "audio")
            .allMatch(other -> message.path(other).isEmpty());
  }
}
