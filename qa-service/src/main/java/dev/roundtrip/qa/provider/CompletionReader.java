package dev.roundtrip.qa.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.qa.provider.NoAnswerException.Reason;
import dev.roundtrip.qa.provider.NoAnswerException.ServerError;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads one response of a model's server, streamed or whole, and gives it both ways: as chunks and
 * as a completion. A stream is complete with its closing event, or, from a server that sends none,
 * when it ends in good order after every choice has finished and the tokens have come.
 */
final class CompletionReader {
  private static final int MAX_MEGABYTES = 8;
  private static final String CLOSING_EVENT = "[DONE]";
  private static final List<String> ERROR_HEADERS =
      List.of("Content-Type", "Retry-After", "retry-after-ms", "x-should-retry", "x-request-id");

  private final Consumer<JsonNode> listener;
  private final Function<ServerError, NoAnswerException> refusal;
  private final UnaryOperator<String> withoutKey;
  private final Promise<JsonNode> completion = Promise.promise();
  private final Chunks chunks = new Chunks();
  private final EventParser events = new EventParser(this::take);
  private final Buffer body = Buffer.buffer();
  private long bytes;

  /**
   * Prepares to read.
   *
   * @param refusal says what an answer other than 200 means
   * @param withoutKey hides the key, which an error may quote
   */
  CompletionReader(
      Consumer<JsonNode> listener,
      Function<ServerError, NoAnswerException> refusal,
      UnaryOperator<String> withoutKey) {
    this.listener = listener;
    this.refusal = refusal;
    this.withoutKey = withoutKey;
  }

  Future<JsonNode> completion() {
    return completion.future();
  }

  /**
   * Starts to read.
   *
   * @param heard runs whenever bytes arrive
   */
  void read(HttpClientResponse response, Runnable heard) {
    boolean streamed =
        response.statusCode() == 200 && StreamedBody.isEvents(response.getHeader("Content-Type"));
    response
        .handler(
            part -> {
              heard.run();
              bytes += part.length();
              if (bytes > MAX_MEGABYTES * 1024 * 1024) {
                fail("The model's answer was longer than " + MAX_MEGABYTES + " MB.");
              } else if (streamed) {
                events.add(part.getBytes());
              } else {
                body.appendBuffer(part);
              }
            })
        .end()
        .onComplete(
            end -> {
              if (end.succeeded() && streamed) {
                events.end();
                if (chunks.billed() != null) {
                  take(CLOSING_EVENT);
                }
              } else if (end.succeeded() && !completion().isComplete()) {
                takeWhole(response);
              }
              brokeOff();
            });
  }

  /** Does nothing if the answer is complete. */
  void brokeOff() {
    fail("The model's answer broke off.");
  }

  void timedOut(String why) {
    completion.tryFail(new NoAnswerException(Reason.TIMED_OUT, why, chunks.billed(), null));
  }

  private void take(String event) {
    if (completion().isComplete()) {
      return;
    }
    if (event.equals(CLOSING_EVENT)) {
      JsonNode whole = chunks.completion();
      if (isCompletion(whole)) {
        completion.complete(whole);
      } else {
        notACompletion(whole);
      }
      return;
    }
    JsonNode chunk = ChatJson.parse(event.getBytes(UTF_8));
    if (!chunk.isObject()) {
      brokeOff();
    } else if (chunk.hasNonNull("error")) {
      failWith(chunk, chunks.billed());
    } else {
      chunks.add(chunk);
      listener.accept(chunk);
    }
  }

  private void takeWhole(HttpClientResponse response) {
    if (response.statusCode() != 200) {
      Map<String, String> headers = new HashMap<>();
      for (String name : ERROR_HEADERS) {
        Optional.ofNullable(response.getHeader(name)).ifPresent(value -> headers.put(name, value));
      }
      completion.fail(
          refusal.apply(
              new ServerError(response.statusCode(), headers, withoutKey.apply(body.toString()))));
      return;
    }
    JsonNode whole = ChatJson.parse(body.getBytes());
    if (isCompletion(whole)) {
      Chunks.of((ObjectNode) whole).forEach(listener);
      completion.complete(whole);
    } else if (whole.hasNonNull("error")) {
      failWith(whole, Billed.in(whole.path("usage")));
    } else {
      notACompletion(whole);
    }
  }

  private static boolean isCompletion(JsonNode whole) {
    return whole.path("choices").path(0).path("message").isObject();
  }

  private void notACompletion(JsonNode whole) {
    completion.tryFail(
        NoAnswerException.failed(
            "The model's server sent something other than a chat completion.",
            Billed.in(whole.path("usage"))));
  }

  /** After a 200, an error is an object in the body. */
  private void failWith(JsonNode error, @Nullable Billed billed) {
    completion.tryFail(
        new NoAnswerException(
            Reason.FAILED,
            "The model's answer broke off with an error.",
            billed,
            new ServerError(502, Map.of(), withoutKey.apply(error.toString()))));
  }

  private void fail(String why) {
    completion.tryFail(NoAnswerException.failed(why, chunks.billed()));
  }
}
