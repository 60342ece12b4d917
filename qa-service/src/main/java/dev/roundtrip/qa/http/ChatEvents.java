package dev.roundtrip.qa.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.qa.ChatAnswerer.Chunk;
import dev.roundtrip.qa.ChatAnswerer.Whole;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One program's stream: the model's chunks, and then {@code [DONE]} or an error. */
final class ChatEvents implements StreamedBody {
  private static final Buffer DONE = StreamedBody.event(Buffer.buffer("[DONE]"));

  private final StreamReader<Chunk, Whole> reader;
  private final boolean withUsage;
  private final AtomicReference<@Nullable List<Chunk>> first;

  private ChatEvents(StreamReader<Chunk, Whole> reader, boolean withUsage, List<Chunk> first) {
    this.reader = reader;
    this.withUsage = withUsage;
    this.first = new AtomicReference<>(first);
  }

  /** It waits for the first chunk, so that a call that fails before any keeps its status. */
  static CompletableFuture<Reply> replyOf(StreamReader<Chunk, Whole> reader, boolean withUsage) {
    return reader
        .next()
        .thenCompose(
            first -> {
              Reply events = new ChatEvents(reader, withUsage, first).asEvents();
              return first.isEmpty() ? reader.whole().thenApply(whole -> events) : events.now();
            });
  }

  @Override
  public CompletableFuture<Part> next() {
    List<Chunk> read = first.getAndSet(null);
    return read == null ? reader.next().thenCompose(this::partOf) : partOf(read);
  }

  private CompletableFuture<Part> partOf(List<Chunk> chunks) {
    Buffer events = Buffer.buffer();
    for (Chunk chunk : chunks) {
      if (withUsage || !chunk.onlyUsage()) {
        events.appendBuffer(StreamedBody.event(chunk.json()));
      }
    }
    if (!reader.atEnd()) {
      return events.length() == 0 ? next() : completedFuture(new Part(events, false));
    }
    return reader
        .whole()
        .handle(
            (whole, failure) ->
                failure == null ? DONE : ChatErrors.eventOf(ChatErrors.replyOf(failure)))
        .thenApply(last -> new Part(events.appendBuffer(last), true));
  }
}
