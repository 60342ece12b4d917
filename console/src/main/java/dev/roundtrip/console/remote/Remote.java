package dev.roundtrip.console.remote;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.Api;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One service's HTTP interface, with one person's token. */
record Remote(HttpClient http, String service, URI address, String token, Duration readTimeout) {
  /** A change may wait for a model, a log's analysis or a rebalance. */
  private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(70);

  private record Answer(int status, Buffer body) {}

  <T> Fetch<T> get(String path, Class<T> type) {
    return call(
        HttpMethod.GET,
        path,
        Buffer.buffer(),
        readTimeout,
        body -> Json.read(body.getBytes(), type));
  }

  Fetch<Buffer> download(String path) {
    return call(HttpMethod.GET, path, Buffer.buffer(), CHANGE_TIMEOUT, body -> body);
  }

  /** Sends a {@link Buffer} as it is, and anything else as JSON. */
  <T> Fetch<T> send(HttpMethod method, String path, Object content, Class<T> type) {
    Buffer bytes = content instanceof Buffer file ? file : Buffer.buffer(Json.bytes(content));
    return call(method, path, bytes, CHANGE_TIMEOUT, body -> Json.read(body.getBytes(), type));
  }

  /** Makes a change whose answer says nothing more, and waits for it. */
  void change(HttpMethod method, String path, Object content) {
    send(method, path, content, JsonNode.class).get();
  }

  private <T> Fetch<T> call(
      HttpMethod method,
      String path,
      Buffer content,
      Duration timeout,
      Function<Buffer, T> reader) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(method)
            .setAbsoluteURI(address + path)
            .setTimeout(timeout.toMillis())
            .putHeader("Content-Type", "application/json");
    if (!token.isEmpty()) {
      options.putHeader("Authorization", "Bearer " + token);
    }
    return new Fetch<>(
        http.request(options)
            .compose(
                request ->
                    request
                        .send(content)
                        .compose(
                            response ->
                                response
                                    .body()
                                    .map(body -> new Answer(response.statusCode(), body))))
            .toCompletionStage()
            .toCompletableFuture()
            .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
            .handle(
                (answer, thrown) -> {
                  if (thrown != null) {
                    throw noAnswer(requireNonNullElse(thrown.getMessage(), "no answer in time"));
                  }
                  return read(answer, reader);
                }));
  }

  private <T> T read(Answer answer, Function<Buffer, T> reader) {
    try {
      if (answer.status() / 100 == 2) {
        return reader.apply(answer.body());
      }
      JsonNode problem = Json.read(answer.body().getBytes(), JsonNode.class);
      String detail = problem.path("detail").asText();
      // Another service's 404 must not read as "there is no such order".
      throw detail.isEmpty() || detail.equals(Api.NO_SUCH_ROUTE)
          ? noAnswer("status " + answer.status() + ". Check the setting services." + service)
          : new ServiceException(service, answer.status(), detail, problem.path("field").asText());
    } catch (UncheckedIOException e) {
      throw noAnswer("status " + answer.status() + ", and not Roundtrip's JSON");
    }
  }

  private ServiceException noAnswer(String why) {
    return ServiceException.noAnswer(service, address + ": " + why);
  }
}
