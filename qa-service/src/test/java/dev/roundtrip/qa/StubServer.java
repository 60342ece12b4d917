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
