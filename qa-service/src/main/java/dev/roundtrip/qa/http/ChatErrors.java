package dev.roundtrip.qa.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.provider.NoAnswerException;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.buffer.Buffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Errors as OpenAI's clients read them. The model's server's own pass through. */
final class ChatErrors {
  static final Buffer BROKEN_OFF =
      eventOf(replyOf(502, "server_error", "The answer broke off. Send the request again.", null));

  private ChatErrors() {}

  static Reply replyOf(Problem problem) {
    return replyOf(
        problem.status(),
        "invalid_request_error",
        requireNonNull(problem.getMessage()),
        problem.field());
  }

  static Reply replyOf(Throwable failure) {
    NoAnswerException none =
        NoAnswerException.in(failure).orElseThrow(() -> new CompletionException(failure));
    NoAnswerException.ServerError error = none.error();
    if (error != null) {
      Map<String, String> headers = new HashMap<>(error.headers());
      String type = requireNonNullElse(headers.remove("Content-Type"), "application/json");
      return new Reply(error.status(), type, error.body().getBytes(UTF_8), headers);
    }
    int status = none.reason().status();
    String message = requireNonNull(none.getMessage());
    return switch (none.reason()) {
      case FAILED, TIMED_OUT -> replyOf(status, "server_error", message, null);
      case OVERLOADED ->
          replyOf(status, "rate_limit_exceeded", message, null).with("Retry-After", "1");
      case OVER_BUDGET ->
          replyOf(status, "insufficient_quota", message, null).with("x-should-retry", "false");
    };
  }

  /** For a stream that has begun. Were it only to stop, a client would take it for complete. */
  static Buffer eventOf(Reply error) {
    return StreamedBody.event(Buffer.buffer(error.bytes()));
  }

  private static Reply replyOf(int status, String type, String message, @Nullable String field) {
    ObjectNode body = Json.MAPPER.createObjectNode();
    body.putObject("error")
        .put("message", message)
        .put("type", type)
        .put("param", field)
        .put("code", type);
    return Reply.json(status, body);
  }
}
