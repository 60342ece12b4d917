package dev.roundtrip.qa.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.base.Json;
import dev.roundtrip.qa.QuestionAnswerer.Whole;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.buffer.Buffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One shopper's answer as it comes: {@code delta} events, and then {@code done} or {@code error}.
 */
final class AnswerEvents implements StreamedBody {
  static final Buffer BROKEN_OFF = errorOf(new Problem(502, "The answer broke off. Ask again."));

  private record Delta(String text) {}

  private record Done(Source source, @Nullable Boolean truncated) {}

  private final StreamReader<String, Whole> reader;
  private final Function<Throwable, Problem> problems;
  private volatile boolean begun;

  /** The {@link String#hashCode} of all that was sent, which spares each reader a copy of it. */
  private final AtomicInteger sent = new AtomicInteger();

  AnswerEvents(StreamReader<String, Whole> reader, Function<Throwable, Problem> problems) {
    this.reader = reader;
    this.problems = problems;
  }

  @Override
  public CompletableFuture<Part> next() {
    if (!begun && reader.whole().isDone()) {
      return ending();
    }
    return reader
        .next()
        .thenCompose(
            words -> {
              if (words.isEmpty()) {
                return ending();
              }
              String text = String.join("", words);
              begun = true;
              sent.set(text.chars().reduce(sent.get(), (hash, letter) -> 31 * hash + letter));
              return completedFuture(new Part(event("delta", new Delta(text)), false));
            });
  }

  private CompletableFuture<Part> ending() {
    return reader
        .whole()
        .handle(
            (whole, failure) ->
                new Part(
                    failure == null ? rest(whole.answer()) : errorOf(problems.apply(failure)),
                    true));
  }

  private Buffer rest(Answer answer) {
    Buffer done =
        event(
            "done",
            new Done(answer.from(reader.source()).source(), answer.truncated() ? true : null));
    if (!begun) {
      return event("delta", new Delta(answer.text())).appendBuffer(done);
    }
    // They differ if what was sent has turned out to be reasoning.
    return sent.get() == answer.text().hashCode() ? done : BROKEN_OFF;
  }

  private static Buffer errorOf(Problem problem) {
    return StreamedBody.event("error", Buffer.buffer(problem.reply().bytes()));
  }

  private static Buffer event(String name, Object data) {
    return StreamedBody.event(name, Buffer.buffer(Json.bytes(data)));
  }
}
