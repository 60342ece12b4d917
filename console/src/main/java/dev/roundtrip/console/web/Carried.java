package dev.roundtrip.console.web;

import io.vertx.core.MultiMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a form leaves for the page that follows it.
 *
 * @param values typed, and to be shown again
 * @param undo the fields of a form that takes back what was done; or none
 */
record Carried(@Nullable Notice notice, MultiMap values, MultiMap undo) {
  /** The most characters that any store of these may hold. */
  static final int MAX_CHARACTERS = 8_000_000;

  Carried(@Nullable Notice notice, MultiMap values) {
    this(notice, values, noFields());
  }

  static MultiMap noFields() {
    return MultiMap.caseInsensitiveMultiMap();
  }

  int size() {
    return 1000
        + Stream.of(values, undo)
            .flatMap(fields -> fields.entries().stream())
            .mapToInt(entry -> entry.getKey().length() + entry.getValue().length())
            .sum();
  }
}
