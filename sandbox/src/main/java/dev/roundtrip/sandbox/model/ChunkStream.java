package dev.roundtrip.sandbox.model;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.StreamedBody;
import dev.roundtrip.schemas.Part;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer that is sent a word at a time, as a model writes it. */
final class ChunkStream implements StreamedBody {
  private static final Duration BETWEEN_WORDS = Duration.ofMillis(1);

  /** A word with the space before it, or a few characters of a language that has no spaces. */
  private static final Pattern WORD = Pattern.compile("\\s*(?:[!-~]+|\\S{1,3})|\\s+");

  private final ObjectNode head;
  private final Queue<Buffer> words = new ArrayDeque<>();
  private final Buffer ending;
  private Duration pause = Duration.ZERO;

  /**
   * Prepares the stream.
   *
   * @param head what every chunk repeats
   */
  ChunkStream(ObjectNode head, ObjectNode message, String finish, @Nullable JsonNode usage) {
    this.head = head.put("object", "chat.completion.chunk");
    ObjectNode opening = message.deepCopy();
    if (opening.path("tool_calls").get(0) instanceof ObjectNode call) {
      call.put("index", 0);
    }
    WORD.matcher(message.path("content").asText(""))
        .results()
        .forEach(
            word -> {
              ObjectNode delta = words.isEmpty() ? opening : Json.MAPPER.createObjectNode();
              words.add(chunkOf(delta.put("content", word.group()), null));
            });
    if (words.isEmpty()) {
      words.add(chunkOf(opening, null));
    }
    ending = chunkOf(Json.MAPPER.createObjectNode(), finish);
    if (usage != null) {
      ObjectNode last = head.deepCopy();
      last.putArray("choices");
      ending.appendBuffer(eventOf(last.set("usage", usage)));
    }
    ending.appendBuffer(StreamedBody.event(Buffer.buffer("[DONE]")));
  }

  @Override
  public CompletableFuture<Part> next() {
    Buffer word = words.poll();
    if (word == null) {
      return completedFuture(new Part(ending, true));
    }
    long wait = pause.toMillis();
    pause = BETWEEN_WORDS;
    return new CompletableFuture<Part>()
        .completeOnTimeout(new Part(word, false), wait, TimeUnit.MILLISECONDS);
  }

  private Buffer chunkOf(ObjectNode delta, @Nullable String finish) {
    ObjectNode chunk = head.deepCopy();
    chunk
        .putArray("choices")
        .addObject()
        .put("index", 0)
        .put("finish_reason", finish)
        .set("delta", delta);
    return eventOf(chunk);
  }

  private static Buffer eventOf(JsonNode chunk) {
    return StreamedBody.event(Buffer.buffer(Json.bytes(chunk)));
  }
}
