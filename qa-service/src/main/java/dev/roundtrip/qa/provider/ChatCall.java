package dev.roundtrip.qa.provider;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import java.time.Duration;
import java.util.List;

/**
 * A request for a chat completion.
 *
 * @param body with or without {@code stream}, which the call sets for itself
 * @param streamed whether the model's server is asked for a stream
 */
public record ChatCall(ObjectNode body, boolean streamed, Asker asker) {
  /** For a program's answer that keeps coming. OpenAI's own clients wait as long. */
  public static final Duration MAX_PROGRAMS_TIME = Duration.ofMinutes(10);

  public String model() {
    return body.path("model").asText();
  }

  ChatCall to(String model) {
    return new ChatCall(copy().put("model", model), streamed, asker);
  }

  byte[] bytes() {
    ObjectNode sent = copy();
    if (streamed) {
      ObjectNode options = sent.put("stream", true).putObject("stream_options");
      if (body.get("stream_options") instanceof ObjectNode given) {
        options.setAll(given);
      }
      options.put("include_usage", true);
    } else {
      sent.remove(List.of("stream", "stream_options"));
    }
    return Json.bytes(sent);
  }

  private ObjectNode copy() {
    return Json.MAPPER.createObjectNode().setAll(body);
  }
}
