package dev.roundtrip.sandbox.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.runtime.http.Request;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A request's parameters, from its query and its form-encoded body. */
final class Form {
  private static final String METADATA = "metadata[";

  private final Map<String, String> values = new TreeMap<>();

  /** A nested parameter, such as {@code metadata[order_id]}, is allowed by its first part. */
  Form(Request request, String... allowed) {
    List<String> known = Arrays.asList(allowed);
    try {
      read(new QueryStringDecoder(request.http().uri()));
      read(new QueryStringDecoder(new String(request.body(), UTF_8), false));
    } catch (IllegalArgumentException e) {
      throw StripeError.invalid(null, "The parameters are not form-encoded.");
    }
    for (String name : values.keySet()) {
      if (!known.contains(name.split("\\[", 2)[0])) {
        throw StripeError.invalid("parameter_unknown", "The sandbox knows no such parameter.")
            .about(name);
      }
    }
  }

  private void read(QueryStringDecoder encoded) {
    encoded
        .parameters()
        .forEach(
            (name, given) ->
                values.put(name, name.endsWith("[]") ? String.join(",", given) : given.get(0)));
  }

  Optional<String> optional(String name) {
    return Optional.ofNullable(values.get(name));
  }

  String text(String name) {
    return optional(name)
        .orElseThrow(
            () -> StripeError.invalid("parameter_missing", name + " is required.").about(name));
  }

  long number(String name) {
    if (!text(name).matches("[1-9][0-9]{0,17}")) {
      throw StripeError.invalid("parameter_invalid_integer", name + " must be a positive integer.")
          .about(name);
    }
    return Long.parseLong(text(name));
  }

  Optional<Long> optionalNumber(String name) {
    return optional(name).map(given -> number(name));
  }

  /** A time, in seconds since 1970. */
  Optional<Long> optionalSecond(String name) {
    if (!optional(name).orElse("0").matches("[0-9]{1,12}")) {
      throw StripeError.invalid("parameter_invalid_integer", name + " must be a time in seconds.")
          .about(name);
    }
    return optional(name).map(Long::valueOf);
  }

  /** A list, which clients write as {@code name[]} or as {@code name[0]}. */
  List<String> list(String name) {
    return values.entrySet().stream()
        .filter(each -> each.getKey().startsWith(name + "["))
        .flatMap(each -> Arrays.stream(each.getValue().split(",")))
        .toList();
  }

  boolean flag(String name) {
    return "true".equals(values.get(name));
  }

  Map<String, String> metadata() {
    Map<String, String> metadata = new TreeMap<>();
    values.forEach(
        (name, value) -> {
          if (name.startsWith(METADATA) && name.endsWith("]")) {
            metadata.put(name.substring(METADATA.length(), name.length() - 1), value);
          }
        });
    return metadata;
  }

  /** Tells two requests apart without keeping what they said. */
  int fingerprint() {
    return values.toString().hashCode();
  }
}
