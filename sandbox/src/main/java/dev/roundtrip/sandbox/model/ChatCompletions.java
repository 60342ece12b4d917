package dev.roundtrip.sandbox.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;

/**
 * OpenAI's {@code POST /chat/completions}, streamed or whole. Offered tools, it calls the first,
 * and then says what that gave. Its tokens are counted as four bytes of UTF-8 each.
 */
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
    String prompt = briefing + question;
    return faults.call(
        FaultTarget.ANSWER,
        () -> completion(chat, prompt, answer(chat, briefing, question)),
        () -> completion(chat, prompt, message().put("refusal", "I cannot help with that.")),
        () -> error(503, "server_error", "The sandbox's model has been told to be down."));
  }

  private static ObjectNode answer(JsonNode chat, String briefing, String question) {
    String result = said(chat, "tool");
    JsonNode tool = chat.path("tools").path(0).path("function").path("name");
    ObjectNode message = message();
    if (!result.isEmpty()) {
      return message.put("content", result);
    }
    if (!tool.isTextual() || chat.path("tool_choice").asText().equals("none")) {
      return message.put("content", KeywordModel.answer(briefing, question));
    }
    message
        .putArray("tool_calls")
        .addObject()
        .put("id", "call_" + UUID.randomUUID())
        .put("type", "function")
        .putObject("function")
        .put("name", tool.textValue())
        .put("arguments", "{}");
    return message;
  }

  private static ObjectNode message() {
    return Json.MAPPER.createObjectNode().put("role", "assistant").putNull("content");
  }

  private Reply completion(JsonNode chat, String prompt, ObjectNode message) {
    books.countModelCall();
    String written =
        message.path("content").asText("")
            + message.path("refusal").asText("")
            + message.path("tool_calls");
    String finish = message.has("tool_calls") ? "tool_calls" : "stop";
    ObjectNode head =
        Json.MAPPER
            .createObjectNode()
            .put("id", "chatcmpl-" + UUID.randomUUID())
            .put("object", "chat.completion")
            .put("created", SteadyClock.now().getEpochSecond())
            .put("model", chat.path("model").asText());
    ObjectNode usage =
        Json.MAPPER
            .createObjectNode()
            .put("prompt_tokens", tokens(prompt))
            .put("completion_tokens", tokens(written))
            .put("total_tokens", tokens(prompt) + tokens(written));
    if (chat.path("stream").booleanValue()) {
      boolean withUsage = chat.path("stream_options").path("include_usage").booleanValue();
      return new ChunkStream(head, message, finish, withUsage ? usage : null).asEvents();
    }
    head.putArray("choices")
        .addObject()
        .put("index", 0)
        .put("finish_reason", finish)
        .set("message", message);
    return Reply.ok(head.set("usage", usage));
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
