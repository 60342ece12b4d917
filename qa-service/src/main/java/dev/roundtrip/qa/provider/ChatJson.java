package dev.roundtrip.qa.provider;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.roundtrip.base.Json;
import java.io.IOException;

/** JSON that passes through: its numbers stay as they were written. */
public final class ChatJson {
  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private ChatJson() {}

  /** A missing node if it is not JSON. */
  public static JsonNode parse(byte[] json) {
    try {
      return READER.readTree(json);
    } catch (IOException | NumberFormatException e) {
      return Json.MAPPER.missingNode();
    }
  }

  /** The text of a message's content, which is a string or a list of parts of several types. */
  static String textOf(JsonNode content) {
    return content.isTextual()
        ? content.textValue()
        : content
            .valueStream()
            .filter(part -> part.path("type").asText().equals("text"))
            .map(part -> part.path("text").asText(""))
            .collect(joining());
  }
}
