package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.base.SearchText;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An admitted request, with its body read. It says nothing that its operation does not take. */
public final class Request {
  static final String MALFORMED = "The request's address or body is malformed.";

  private final Operation<?, ?> operation;
  private final HttpServerRequest http;
  private final Map<String, String> pathParameters;
  private final Map<String, List<String>> query;
  private final Duration patience;
  private final byte[] body;
  private final Caller caller;

  /** Throws a {@link Problem} if the request says what would be ignored. */
  Request(
      Operation<?, ?> operation,
      HttpServerRequest http,
      Map<String, String> pathParameters,
      byte[] body,
      Caller caller) {
    this.operation = operation;
    this.http = http;
    this.pathParameters = pathParameters;
    this.body = body;
    this.caller = caller;
    this.query = queryOf(http);
    this.patience = operation.foreign() ? Duration.ZERO : Prefer.patienceOf(http);
    if (!operation.foreign()) {
      query.forEach(this::checkParameter);
      if (operation.body() == Void.class && body.length > 0) {
        Fields unused = Fields.parse(body);
      }
    }
  }

  private static Map<String, List<String>> queryOf(HttpServerRequest http) {
    try {
      return http.query() == null ? Map.of() : new QueryStringDecoder(http.uri()).parameters();
    } catch (IllegalArgumentException e) {
      throw new Problem(400, MALFORMED);
    }
  }

  private void checkParameter(String name, List<String> values) {
    Parameter parameter =
        operation
            .parameter(name)
            .orElseThrow(
                () ->
                    Problem.unknown(
                        "",
                        name,
                        "query parameter",
                        operation.parameters().stream().map(Parameter::name).toList()));
    if (values.size() > 1) {
      throw Problem.invalid(name, "must be given only once");
    }
    if (values.get(0).isEmpty() && !parameter.mayBeEmpty()) {
      throw Problem.invalid(name, "must not be empty. Give it a value, or leave it out");
    }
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

  /** A query parameter. One that may be empty then counts as absent. */
  public Optional<String> query(Parameter parameter) {
    if (!operation.parameters().contains(parameter)) {
      throw new IllegalStateException(operation.path() + " does not declare " + parameter.name());
    }
    return query.getOrDefault(parameter.name(), List.of()).stream()
        .findFirst()
        .filter(value -> !value.isEmpty());
  }

  public Optional<String> queryId(Parameter parameter) {
    return query(parameter).map(value -> Fields.checkId(parameter.name(), value));
  }

  public Optional<SearchText> searchText(Parameter parameter) {
    return query(parameter)
        .map(
            text ->
                Optional.of(text)
                    .filter(any -> text.length() <= SearchText.MAX_LENGTH)
                    .flatMap(SearchText::of)
                    .orElseThrow(
                        () ->
                            Problem.invalid(
                                parameter.name(),
                                "must hold something to look for, in at most %d characters"
                                    .formatted(SearchText.MAX_LENGTH))));
  }

  public Optional<Boolean> flag(Parameter parameter) {
    return query(parameter)
        .map(
            value ->
                switch (value) {
                  case "true" -> true;
                  case "false" -> false;
                  default -> throw Problem.invalid(parameter.name(), "must be true or false");
                });
  }

  public int count(Parameter parameter) {
    String text = query(parameter).orElse(Integer.toString(parameter.usual()));
    if (!text.matches("[1-9][0-9]{0,8}") || Integer.parseInt(text) > parameter.max()) {
      throw Problem.invalid(
          parameter.name(), "must be a whole number from 1 to " + parameter.max());
    }
    return Integer.parseInt(text);
  }

  /** How long the caller would wait for the outcome, by {@code Prefer: wait=SECONDS}. */
  public Duration patience() {
    return patience;
  }

  public byte[] body() {
    return body;
  }

  /** The body, as the record that the operation declares. */
  public <B> B body(Class<B> type) {
    if (type != operation.body()) {
      throw new IllegalStateException(operation.path() + " does not declare " + type);
    }
    boolean absent = body.length == 0 && operation.traits().contains(Operation.Trait.BODY_OPTIONAL);
    return Fields.read(absent ? new byte[] {'{', '}'} : body, type);
  }

  /** Whether the body gives null for a {@link dev.roundtrip.api.Removable} field. */
  public boolean removes(String field) {
    return BodyReader.of(operation.body()).parse(body()).isNull(field);
  }
}
