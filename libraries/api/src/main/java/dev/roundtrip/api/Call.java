package dev.roundtrip.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A request that is ready to send, and whose answer is an {@code A}.
 *
 * @param version the ETag that what it changes must still have, if it must
 */
public record Call<A>(
    Operation<?, A> operation,
    String path,
    Map<String, String> query,
    @Nullable Object body,
    @Nullable String version) {
  /** The version of what does not exist. */
  public static final String NO_VERSION = "\"none\"";

  /** The same call, which is refused with 412 if what it changes has another version by now. */
  public Call<A> ifStill(String etag) {
    if (!operation.traits().contains(Operation.Trait.CHECKS_VERSION)) {
      throw new IllegalArgumentException(operation.path() + " does not check versions");
    }
    return new Call<>(operation, path, query, body, etag);
  }

  /** The same call with a query parameter, or as it is if the value is null. */
  public Call<A> where(Parameter parameter, @Nullable Object value) {
    if (!operation.parameters().contains(parameter)) {
      throw new IllegalArgumentException(operation.path() + " does not take " + parameter.name());
    }
    if (value == null || (parameter.mayBeEmpty() && value.toString().isEmpty())) {
      return this;
    }
    Map<String, String> all = new LinkedHashMap<>(query);
    all.put(parameter.name(), value.toString());
    return new Call<>(operation, path, all, body, version);
  }

  /** The same call with a body that no record can hold, such as one with a null in it. */
  public Call<A> withJson(JsonNode json) {
    return new Call<>(operation, path, query, json, version);
  }

  /** The path and the query. */
  public String target() {
    StringJoiner target = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    query.forEach((name, value) -> target.add(name + "=" + escape(value)));
    return target.toString();
  }

  /** So that users' text stays one segment or one parameter. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Leaves out the body, which may hold personal data. */
  @Override
  public String toString() {
    return operation.method() + " " + operation.path();
  }
}
