package dev.roundtrip.qa.http;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.visitors.VisitorLimit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.concurrent.CompletionStage;

/**
 * Asks whether a visitor may cause a call. One instance counts each visitor's calls, whichever
 * instances make them.
 */
public record Permits(VisitorLimit limit, Owners owners) {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** A visitor has had their new questions. */
  static final class LimitReachedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long seconds;

    LimitReachedException(long seconds) {
      super(null, null, false, false);
      this.seconds = seconds;
    }

    Reply reply() {
      return new Problem(
              429,
              "This visitor has asked too many new questions, and this one was not asked. Send it again in %d seconds."
                  .formatted(seconds))
          .reply()
          .with("Retry-After", Long.toString(seconds));
    }
  }

  public void addTo(Routes routes) {
    routes.add(
        QuestionApi.PERMIT,
        Access.ASK,
        request -> takeHere(request.body(QuestionApi.NewCall.class).visitor()));
  }

  /** Fails with {@link LimitReachedException} past the limit. */
  CompletionStage<?> take(String visitor) {
    long known = limit.stillRefused(visitor);
    if (known > 0) {
      return failedFuture(new LimitReachedException(known));
    }
    return owners
        .answer(
            visitor.hashCode(),
            () ->
                new Owners.Passed(
                    QuestionApi.PERMIT,
                    owners.ownToken(),
                    Json.bytes(new QuestionApi.NewCall(visitor)),
                    PATIENCE,
                    Buffer.buffer()),
            () -> takeHere(visitor))
        .thenAccept(
            reply -> {
              long seconds =
                  reply.status() == 200
                      ? Json.read(reply.bytes(), QuestionApi.CallPermit.class).waitSeconds()
                      : limit.take(visitor);
              if (seconds > 0) {
                limit.refuse(visitor, seconds);
                throw new LimitReachedException(seconds);
              }
            });
  }

  private CompletionStage<Reply> takeHere(String visitor) {
    return Reply.ok(new QuestionApi.CallPermit(limit.take(visitor))).now();
  }
}
