package dev.roundtrip.console.remote;

import dev.roundtrip.api.Call;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Addresses in which users' text stays one segment or one parameter. */
public final class Urls {
  private Urls() {}

  /** A path with a query of names and values, leaving out the empty ones. */
  public static String of(String path, @Nullable Object... namesAndValues) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (int at = 0; at < namesAndValues.length; at += 2) {
      String value = Objects.toString(namesAndValues[at + 1], "");
      if (!value.isEmpty()) {
        query.add(namesAndValues[at] + "=" + Call.escape(value));
      }
    }
    return path + query;
  }
}
