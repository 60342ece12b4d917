package dev.roundtrip.api;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * A query parameter.
 *
 * @param schema its JSON Schema
 * @param mayBeEmpty whether an empty value is the same as none. Otherwise it is refused
 */
public record Parameter(
    String name, String description, Map<String, Object> schema, boolean mayBeEmpty) {
  public static final Parameter PREFIX = text("prefix", "Only ids that start with this").orEmpty();
  public static final Parameter AFTER = text("after", "The next of the page before").orEmpty();
  public static final Parameter LIMIT = count("limit", "The most to list", 100, Page.MAX_ITEMS);

  public static Parameter text(String name, String description) {
    return new Parameter(name, description, Map.of("type", "string"), false);
  }

  public static Parameter flag(String name, String description) {
    return new Parameter(name, description, Map.of("type", "boolean"), false);
  }

  public static Parameter choice(String name, String description, List<?> choices) {
    return new Parameter(name, description, Map.of("type", "string", "enum", choices), false);
  }

  /** A whole number from 1 to {@code max}. */
  public static Parameter count(String name, String description, int usual, int max) {
    return new Parameter(
        name,
        description,
        Map.of("type", "integer", "default", usual, "minimum", 1, "maximum", max),
        false);
  }

  public Parameter orEmpty() {
    return new Parameter(name, description, schema, true);
  }

  /** Of a choice. */
  public List<String> choices() {
    return ((List<?>) requireNonNull(schema.get("enum"))).stream().map(String::valueOf).toList();
  }

  /** Of a count. */
  public int usual() {
    return (int) requireNonNull(schema.get("default"));
  }

  /** Of a count. */
  public int max() {
    return (int) requireNonNull(schema.get("maximum"));
  }
}
