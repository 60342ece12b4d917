package dev.roundtrip.qa;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** An OpenAI-compatible server that remembers its requests and answers as the test says. */
public final class StubServer implements AutoCloseable {
  /** Ends a stream, with the same tokens as a whole answer has. */
  public static final String ENDING =
      """
      data: {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

      data: {"choices": [], "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 200}}}

      data: [DONE]

      """;

  public final Vertx vertx = Vertx.vertx();
  public final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  public volatile String authorization;
  public volatile Consumer<HttpServerResponse> behaviour = StubServer::answer;

  private final int port =
      vertx
          .createHttpServer()
          .requestHandler(
              request ->
                  request
                      .body()
                      .onSuccess(
                          body -> {
                            authorization = request.getHeader("Authorization");
                            requests.add(Json.read(body.getBytes(), JsonNode.class));
                            behaviour.accept(request.response());
                          }))
          .listen(0, "127.0.0.1")
          .await()
          .actualPort();

  public static void answer(HttpServerResponse response) {
    response.end(completion("{\"content\": \"Yes.\"}", "stop"));
  }

  public static String completion(String message, String finish) {
    return """
        {"choices": [{"message": %s, "finish_reason": "%s"}],
         "usage": {"prompt_tokens": 1000, "completion_tokens": 100,
                   "prompt_tokens_details": {"cached_tokens": 200}}}
        """
        .formatted(message, finish);
  }

  public static HttpServerResponse beginStream(HttpServerResponse response) {
    return response.setChunked(true).putHeader("Content-Type", "text/event-stream");
  }

  /** An event that goes on with the answer's text. */
  public static String words(String text) {
    return delta(Json.MAPPER.createObjectNode().put("content", text).toString());
  }

  public static String delta(String json) {
    return "data: {\"id\": \"chatcmpl-1\", \"choices\": [{\"index\": 0, \"delta\": "
        + json
        + "}]}\n\n";
  }

  public Settings settings() {
    return Settings.of(Map.of("qa.url", "http://127.0.0.1:" + port, "qa.model", "small"));
  }

  public String lastBriefing() {
    return requests.get(requests.size() - 1).at("/messages/0/content").asText();
  }

  @Override
  public void close() {
    vertx.close().await();
  }
}
