package dev.roundtrip.sandbox.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;

/** OpenAI's {@code POST /chat/completions}. Its tokens are counted as four bytes of UTF-8 each. */
public final class ChatCompletions {
  private static final int BYTES_PER_TOKEN = 4;

  private final Books books;
  private final Faults faults;

  public ChatCompletions(Books books, Faults faults) {
    this.books = books;
    this.faults = faults;
  }

  public void addTo(Api api) {
    api.foreign("POST", "/chat/completions", Access.PUBLIC, this::complete);
    api.foreign("POST", "/v1/chat/completions", Access.PUBLIC, this::complete);
  }

  private CompletionStage<Reply> complete(Request request) {
    JsonNode chat;
    try {
      chat = Json.MAPPER.readTree(request.body());
    } catch (IOException e) {
      return error(400, "invalid_request_error", "The body is not JSON.").now();
    }
    String question = said(chat, "user");
    if (!chat.path("model").isTextual() || question.isEmpty()) {
      return error(400, "invalid_request_error", "Send a model and a user's message.").now();
    }
    String briefing = said(chat, "system");
    return faults.call(
        FaultTarget.ANSWER,
        () ->
            completion(
                chat, briefing + question, "content", KeywordModel.answer(briefing, question)),
        () -> completion(chat, briefing + question, "refusal", "I cannot help with that."),
        () -> error(503, "server_error", "The sandbox's model has been told to be down."));
  }

  private Reply completion(JsonNode chat, String prompt, String field, String text) {
    books.countModelCall();
    Map<String, String> message = Map.of("role", "assistant", field, text);
    return Reply.ok(
        Map.of(
            "id", "chatcmpl-" + UUID.randomUUID(),
            "object", "chat.completion",
            "created", SteadyClock.now().getEpochSecond(),
            "model", chat.path("model"),
            "choices", List.of(Map.of("index", 0, "message", message, "finish_reason", "stop")),
            "usage",
                Map.of(
                    "prompt_tokens", tokens(prompt),
                    "completion_tokens", tokens(text),
                    "total_tokens", tokens(prompt) + tokens(text))));
  }

  private static String said(JsonNode chat, String role) {
    return chat.path("messages")
        .valueStream()
        .filter(message -> message.path("role").asText().equals(role))
        .map(message -> message.path("content").asText())
        .collect(Collectors.joining("\n"));
  }

  private static int tokens(String text) {
    return (text.getBytes(UTF_8).length + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
  }

  private static Reply error(int status, String type, String message) {
    return Reply.json(status, Map.of("error", Map.of("type", type, "message", message)));
  }
}
