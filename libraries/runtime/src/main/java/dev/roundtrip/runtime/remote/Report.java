package dev.roundtrip.runtime.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.provider.ProviderResponse;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An endpoint's answer. Its code and references are as they came, and not yet screened. */
public record Report(KeyState state, @Nullable String code, Map<String, String> references) {
  static Report read(JsonNode body) {
    KeyState state =
        Arrays.stream(KeyState.values())
            .filter(each -> each.toString().equals(body.path("state").textValue()))
            .findFirst()
            .orElseThrow(ProviderResponse::malformed);
    Map<String, String> references = new TreeMap<>();
    for (Map.Entry<String, JsonNode> reference : body.path("references").properties()) {
      if (!reference.getValue().isNull()) {
        references.put(reference.getKey(), reference.getValue().asText());
      }
    }
    return new Report(
        state, body.hasNonNull("code") ? body.get("code").asText() : null, references);
  }
}
