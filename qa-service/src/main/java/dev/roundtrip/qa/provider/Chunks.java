package dev.roundtrip.qa.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.roundtrip.base.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stream's chunks into the whole completion, and back. It knows few fields by name, so that
 * those of any server pass through.
 */
final class Chunks {
  /** A delta repeats these. It continues every other text. */
  private static final Set<String> LABELS = Set.of("role", "id", "type", "name", "format");

  private final ObjectNode whole = Json.MAPPER.createObjectNode();
  private final Map<Integer, ObjectNode> choices = new TreeMap<>();

  /** The stream that would have given this completion. */
  static List<JsonNode> of(ObjectNode completion) {
    ObjectNode chunk = completion.deepCopy().put("object", "chat.completion.chunk");
    JsonNode usage = chunk.remove("usage");
    for (JsonNode each : chunk.path("choices")) {
      if (each instanceof ObjectNode choice) {
        choice.set("delta", choice.remove("message"));
        JsonNode calls = choice.path("delta").path("tool_calls");
        for (int at = 0; at < calls.size(); at++) {
          if (calls.get(at) instanceof ObjectNode call) {
            call.put("index", at);
          }
        }
      }
    }
    if (usage == null || usage.isNull()) {
      return List.of(chunk);
    }
    ObjectNode last = Json.MAPPER.createObjectNode().setAll(chunk);
    last.putArray("choices");
    return List.of(chunk, last.set("usage", usage));
  }

  void add(JsonNode chunk) {
    chunk.forEachEntry(
        (name, value) -> {
          if (name.equals("choices")) {
            value.forEach(this::addChoice);
          } else if (!name.equals("obfuscation")) {
            replace(whole, name, value);
          }
        });
  }

  /** Some servers count as they go, so the tokens are known only once every choice has ended. */
  @Nullable Billed billed() {
    return choices.values().stream().allMatch(choice -> choice.hasNonNull("finish_reason"))
        ? Billed.in(whole.path("usage"))
        : null;
  }

  JsonNode completion() {
    for (ObjectNode choice : choices.values()) {
      for (JsonNode each : choice.path("message").path("tool_calls")) {
        if (each instanceof ObjectNode call) {
          call.remove("index");
        }
      }
    }
    whole.put("object", "chat.completion").putArray("choices").addAll(choices.values());
    // Written and read again, its growing texts become plain ones.
    return ChatJson.parse(Json.bytes(whole));
  }

  private void addChoice(JsonNode more) {
    ObjectNode choice = choices.computeIfAbsent(more.path("index").asInt(0), Chunks::emptyChoice);
    more.forEachEntry(
        (name, value) -> {
          switch (name) {
            case "delta" -> extend(choice, "message", value);
            case "logprobs" -> extend(choice, name, value);
            default -> replace(choice, name, value);
          }
        });
  }

  private static ObjectNode emptyChoice(int index) {
    ObjectNode choice = Json.MAPPER.createObjectNode().put("index", index);
    choice.putObject("message").put("role", "assistant").putNull("content");
    return choice;
  }

  private static void replace(ObjectNode into, String name, JsonNode value) {
    boolean empty = value.isNull() || "".equals(value.textValue());
    if (!empty || !into.has(name)) {
      into.set(name, value);
    }
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // Later chunks append to it.
  private static void extend(ObjectNode into, String name, JsonNode more) {
    JsonNode before = into.path(name);
    if (more.isObject()) {
      ObjectNode object = before instanceof ObjectNode same ? same : into.putObject(name);
      more.forEachEntry((field, value) -> extend(object, field, value));
    } else if (more.isArray()) {
      ArrayNode list = before instanceof ArrayNode same ? same : into.putArray(name);
      if (before instanceof POJONode text) {
        addItem(list, textPart(text.getPojo().toString()));
      }
      more.forEach(item -> addItem(list, item));
    } else if (!more.isTextual() || LABELS.contains(name)) {
      replace(into, name, more);
    } else if (before instanceof POJONode text) {
      ((StringBuilder) text.getPojo()).append(more.textValue());
    } else if (before instanceof ArrayNode parts) {
      // Mistral's content is a list while the model thinks, and plain text after that.
      addItem(parts, textPart(more.textValue()));
    } else {
      into.putPOJO(name, new StringBuilder(more.textValue()));
    }
  }

  private static JsonNode textPart(String text) {
    return Json.MAPPER.createObjectNode().put("type", "text").put("text", text);
  }

  private static void addItem(ArrayNode list, JsonNode item) {
    if (!item.isObject()) {
      list.add(item);
    } else if (!item.equals(textPart(""))) {
      ObjectNode continued =
          continuedBy(item, list) instanceof ObjectNode it ? it : list.addObject();
      item.forEachEntry((field, value) -> extend(continued, field, value));
    }
  }

  /** A tool call is continued by its index, and a part of the content by the next of its type. */
  private static @Nullable JsonNode continuedBy(JsonNode item, ArrayNode list) {
    if (item.has("index")) {
      return list.valueStream()
          .filter(each -> each.path("index").equals(item.get("index")))
          .filter(each -> !differ(each, item, "id") && !differ(each, item, "type"))
          .reduce((earlier, later) -> later)
          .orElse(null);
    }
    String type = item.path("type").asText();
    JsonNode last = list.path(list.size() - 1);
    return (type.equals("text") || type.equals("thinking"))
            && last.path("type").asText().equals(type)
        ? last
        : null;
  }

  private static boolean differ(JsonNode one, JsonNode other, String label) {
    String first = one.path(label).asText("");
    String second = other.path(label).asText("");
    return !first.isEmpty() && !second.isEmpty() && !first.equals(second);
  }
}
