package dev.roundtrip.qa;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.answers.SharedCalls;
import dev.roundtrip.qa.answers.Sharing;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.answers.Upstream;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.provider.ChatCall;
import dev.roundtrip.qa.provider.Completion;
import dev.roundtrip.qa.provider.Models;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers programs' chat requests on this instance, and counts each one. */
public final class ChatAnswerer {
  /**
   * All that is remembered of a request.
   *
   * @param digest of the caller and of all that can change the answer
   */
  public record Key(ByteBuffer digest, AskedAbout about) {}

  /**
   * One piece of a stream, ready to send.
   *
   * @param onlyUsage whether it is for those alone who asked for the tokens
   */
  public record Chunk(Buffer json, boolean onlyUsage) {
    static Chunk of(JsonNode chunk) {
      return new Chunk(
          Buffer.buffer(Json.bytes(chunk)),
          chunk.path("choices").isEmpty() && chunk.hasNonNull("usage"));
    }
  }

  /** A whole answer, ready to send. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  public record Whole(byte[] json, String model, @Nullable TokenCount tokens, boolean finished) {
    static Whole of(Completion completion) {
      return new Whole(
          Json.bytes(completion.body()),
          completion.model(),
          completion.tokens(),
          completion.finished());
    }
  }

  /** Requests are the same if their digests are. */
  static final class ByDigest implements Sharing<Key, Chunk, Whole> {
    private static final int BYTES_PER_CHUNK = 128;

    @Override
    public Object keyOf(Key key) {
      return key.digest();
    }

    @Override
    public int bytesOf(Key key, List<Chunk> chunks, Whole whole) {
      Question question = key.about().question();
      return (question == null
              ? 0
              : Character.BYTES * (question.text().length() + question.key().length()))
          + whole.json().length
          + chunks.stream().mapToInt(chunk -> BYTES_PER_CHUNK + chunk.json().length()).sum();
    }

    @Override
    public boolean worthKeeping(Whole whole) {
      return whole.finished();
    }
  }

  private final Models models;
  private final Accounts accounts;
  private final SharedCalls<Key, Chunk, Whole> calls;

  ChatAnswerer(Models models, Accounts accounts, SharedCalls<Key, Chunk, Whole> calls) {
    this.models = models;
    this.accounts = accounts;
    this.calls = calls;
  }

  public StreamReader<Chunk, Whole> ask(Key key, ChatCall call) {
    return counted(key.about(), call.model(), calls.read(key, upstreamOf(key.about(), call)));
  }

  public StreamReader<Chunk, Whole> askAlone(AskedAbout about, ChatCall call) {
    return counted(about, call.model(), calls.readAlone(upstreamOf(about, call)));
  }

  void forget(Predicate<AskedAbout> which) {
    calls.forget(key -> which.test(key.about()));
  }

  private Upstream<Chunk, Whole> upstreamOf(AskedAbout about, ChatCall call) {
    return chunks ->
        models
            .call(
                call,
                accounts.bookingOf(about, call.asker()),
                chunk -> chunks.accept(Chunk.of(chunk)))
            .thenApply(Whole::of);
  }

  private StreamReader<Chunk, Whole> counted(
      AskedAbout about, String model, StreamReader<Chunk, Whole> reader) {
    var unused =
        reader
            .whole()
            .whenComplete(
                (whole, failure) -> {
                  if (failure == null) {
                    accounts.answered(about, whole.model(), reader.source(), whole.tokens());
                  } else {
                    accounts.failed(about, model);
                  }
                });
    return reader;
  }
}
