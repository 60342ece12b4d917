package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An admitted request, with its body read. */
public final class Request {
  static final String MALFORMED = "The request's address or body is malformed.";

  private static final Duration MAX_WAIT = Duration.ofMinutes(5);
  private static final Pattern WAIT =
      Pattern.compile("\\bwait\\s*=\\s*\"?([0-9]{1,9})", Pattern.CASE_INSENSITIVE);

  private final HttpServerRequest http;
  private final Map<String, String> pathParameters;
  private final Buffer body;
  private final Caller caller;

  Request(HttpServerRequest http, Map<String, String> pathParameters, Buffer body, Caller caller) {
    this.http = http;
    this.pathParameters = pathParameters;
    this.body = body;
    this.caller = caller;
  }

  public Caller caller() {
    return caller;
  }

  public HttpServerRequest http() {
    return http;
  }

  /** A path parameter that holds an id, as {@link Fields#id} would accept it. */
  public String id(String name) {
    return Fields.checkId(name, requireNonNull(pathParameters.get(name)));
  }

  /** A query parameter; an empty one counts as absent. */
  public Optional<String> query(String name) {
    try {
      return new QueryStringDecoder(http.uri())
          .parameters().getOrDefault(name, List.of()).stream()
              .findFirst()
              .filter(value -> !value.isEmpty());
    } catch (IllegalArgumentException e) {
      throw new Problem(400, MALFORMED);
    }
  }

  public Optional<String> queryId(String name) {
    return query(name).map(value -> Fields.checkId(name, value));
  }

  public Optional<Boolean> flag(String name) {
    return query(name)
        .map(
            value ->
                switch (value) {
                  case "true" -> true;
                  case "false" -> false;
                  default -> throw Problem.invalid(name, "must be true or false");
                });
  }

  /** A query parameter from 1 to {@code max}. */
  public int count(String name, int usual, int max) {
    String text = query(name).orElse(Integer.toString(usual));
    if (!text.matches("[1-9][0-9]{0,8}") || Integer.parseInt(text) > max) {
      throw Problem.invalid(name, "must be a whole number from 1 to " + max);
    }
    return Integer.parseInt(text);
  }

  /** How long the caller would wait for the outcome, by {@code Prefer: wait=SECONDS}. */
  public Duration patience() {
    String prefer = http().getHeader("Prefer");
    Matcher wait = WAIT.matcher(prefer == null ? "" : prefer);
    return Duration.ofSeconds(
        wait.find() ? Math.min(Long.parseLong(wait.group(1)), MAX_WAIT.toSeconds()) : 0);
  }

  public byte[] body() {
    return body.getBytes();
  }

  /** The body, which must be a JSON object with no fields but these. */
  public Fields fields(String... allowed) {
    return Fields.parse(body(), allowed);
  }
}
