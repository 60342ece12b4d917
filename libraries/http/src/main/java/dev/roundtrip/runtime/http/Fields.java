package dev.roundtrip.runtime.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object of a request, read strictly. Each refusal names the field by its path, and none
 * quotes a value, which may be personal.
 */
public final class Fields {
  public static final int MAX_ID_LENGTH = Texts.MAX_ID_LENGTH;

  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .with(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private final JsonNode object;
  private final String path;

  private Fields(JsonNode object, String path) {
    this.object = object;
    this.path = path;
  }

  private Fields only(String... allowed) {
    List<String> known = Arrays.asList(allowed);
    object
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!known.contains(name)) {
                throw Problem.unknown(path, name, "field", known);
              }
            });
    return this;
  }

  /** Reads a request's record. */
  public static <B> B read(byte[] json, Class<B> type) {
    BodyReader reader = BodyReader.of(type);
    return type.cast(reader.read(reader.parse(json)));
  }

  public static Fields parse(byte[] json, String... allowed) {
    JsonNode root;
    try {
      root = READER.readTree(json);
    } catch (IOException | NumberFormatException e) {
      JsonLocation at = e instanceof JsonProcessingException broken ? broken.getLocation() : null;
      throw new Problem(
          400,
          "The body is not valid JSON"
              + (e instanceof MismatchedInputException
                  ? ": it repeats a field, or goes on after its end"
                  : "")
              + (at == null
                  ? "."
                  : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")."));
    }
    if (!root.isObject()) {
      throw new Problem(400, "The body must be a JSON object.");
    }
    return new Fields(root, "").only(allowed);
  }

  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  /** Whether the field is there and null, which in a patch removes a value. */
  public boolean isNull(String name) {
    return object.path(name).isNull();
  }

  public Problem invalid(String name, String whatIsWrong) {
    return Problem.invalid(path + name, whatIsWrong);
  }

  /** The field as it came, for a shape that the other methods do not read. */
  public JsonNode value(String name) {
    if (!has(name)) {
      throw invalid(name, "is missing");
    }
    return object.get(name);
  }

  /** Text that is not blank. */
  public String text(String name, int maxLength) {
    JsonNode value = value(name);
    if (!value.isTextual()) {
      throw invalid(name, "must be a string");
    }
    return checkText(path + name, value.textValue(), maxLength);
  }

  /** Text, or null if the field is absent or empty. */
  public @Nullable String optionalText(String name, int maxLength) {
    return has(name) && !"".equals(object.get(name).textValue()) ? text(name, maxLength) : null;
  }

  /** Text that can be a key and a part of a URL's path. */
  public String id(String name) {
    return checkId(path + name, text(name, MAX_ID_LENGTH));
  }

  public long wholeNumber(String name, long min, long max) {
    JsonNode value = value(name);
    if (!value.isIntegralNumber()
        || !value.canConvertToLong()
        || value.longValue() < min
        || value.longValue() > max) {
      throw invalid(name, "must be a whole number from " + min + " to " + max);
    }
    return value.longValue();
  }

  boolean flag(String name) {
    if (!value(name).isBoolean()) {
      throw invalid(name, "must be true or false");
    }
    return value(name).booleanValue();
  }

  BigDecimal decimal(String name) {
    if (!value(name).isNumber()) {
      throw invalid(name, "must be a number");
    }
    return value(name).decimalValue();
  }

  <T> T choice(String name, Map<String, T> choices) {
    T chosen = choices.get(value(name).asText());
    if (chosen == null) {
      throw invalid(name, "must be one of " + String.join(", ", choices.keySet()));
    }
    return chosen;
  }

  /** An object whose names are the caller's to choose. */
  <T> Map<String, T> map(String name, BiFunction<Fields, String, T> reader) {
    Fields entries = nested(value(name), name);
    Map<String, T> map = new LinkedHashMap<>();
    entries
        .object
        .fieldNames()
        .forEachRemaining(
            key ->
                map.put(checkId("each name in " + path + name, key), reader.apply(entries, key)));
    return map;
  }

  public Fields object(String name, String... allowed) {
    return nested(value(name), name).only(allowed);
  }

  public List<Fields> objects(String name, int min, int max, String... allowed) {
    JsonNode array = value(name);
    if (!array.isArray() || array.size() < min || array.size() > max) {
      throw invalid(name, "must be an array of " + min + " to " + max + " objects");
    }
    List<Fields> items = new ArrayList<>(array.size());
    array.forEach(item -> items.add(nested(item, name + "[" + items.size() + "]").only(allowed)));
    return items;
  }

  private Fields nested(JsonNode value, String name) {
    if (!value.isObject()) {
      throw invalid(name, "must be an object");
    }
    return new Fields(value, path + name + ".");
  }

  public static String checkId(String field, String id) {
    return unlessFlawed(field, id, Texts.flawInId(id));
  }

  private static String checkText(String field, String text, int maxLength) {
    return unlessFlawed(field, text, Texts.flawIn(text, maxLength));
  }

  private static String unlessFlawed(String field, String text, @Nullable String flaw) {
    if (flaw != null) {
      throw Problem.invalid(field, flaw);
    }
    return text;
  }
}
