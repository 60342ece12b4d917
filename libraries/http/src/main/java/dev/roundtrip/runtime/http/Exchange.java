package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.Operation;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request to a route: it is admitted, its body is read, and its endpoint's answer is sent. */
final class Exchange {
  private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);
  private static final int MEGABYTE = 1024 * 1024;
  private static final Reply NO_ROOM =
      new Problem(429, "Too many large requests are in hand. This one was not read; send it again.")
          .reply();

  /** An endpoint, and what a request must satisfy to reach it. */
  record Route(Operation<?, ?> operation, Access access, int maxBodyBytes, Endpoint endpoint) {}

  private final Route route;
  private final HttpServerRequest http;
  private final BodyBudget budget;
  private @Nullable Buffer body;
  private long share;

  Exchange(Route route, HttpServerRequest http, BodyBudget budget) {
    this.budget = budget;
    this.route = route;
    this.http = http;
  }

  void serve(Tokens tokens, Map<String, String> pathParameters) {
    Caller caller;
    try {
      caller = tokens.admit(http.getHeader(HttpHeaders.AUTHORIZATION), route.access());
    } catch (Problem refusal) {
      send(refusal.reply());
      return;
    }
    // Netty has already checked that it is a number.
    String announced = http.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (announced == null || roomFor(Long.parseLong(announced))) {
      http.handler(this::take).endHandler(end -> answer(pathParameters, caller));
    }
  }

  private void take(Buffer part) {
    if (roomFor(part.length() + (body == null ? 0L : body.length()))) {
      body = body == null ? part : body.appendBuffer(part);
    } else {
      http.handler(null).endHandler(null);
    }
  }

  /** Refuses the request if there is none. */
  private boolean roomFor(long bytes) {
    if (bytes > route.maxBodyBytes()) {
      send(tooLarge(route.maxBodyBytes()).reply());
      return false;
    }
    if (bytes <= Math.max(share, BodyBudget.SMALL_BYTES)) {
      return true;
    }
    if (!budget.raise(share, bytes)) {
      send(NO_ROOM);
      return false;
    }
    share = bytes;
    // The response also ends when the upload is timed out.
    http.response().closeHandler(hungUp -> releaseShare()).endHandler(ended -> releaseShare());
    return true;
  }

  private void releaseShare() {
    if (share > 0) {
      budget.release(share);
      share = 0;
    }
  }

  private void answer(Map<String, String> pathParameters, Caller caller) {
    byte[] bytes = body == null ? new byte[0] : body.getBytes();
    body = null; // The connection keeps its last request, and so this exchange, for a moment.
    if (http.response().ended()) {
      return; // It has been told that it timed out and that nothing was done.
    }
    CompletionStage<Reply> answer;
    try {
      answer =
          route
              .endpoint()
              .answer(new Request(route.operation(), http, pathParameters, bytes, caller));
    } catch (RuntimeException thrown) {
      answer = failedFuture(thrown);
    }
    Context httpThread = requireNonNull(Vertx.currentContext());
    Thread current = Thread.currentThread();
    var unused =
        answer.whenComplete(
            (given, thrown) -> {
              Reply reply = thrown == null ? given : failure(thrown);
              if (Thread.currentThread() == current) {
                send(reply);
              } else {
                httpThread.runOnContext(nothing -> send(reply));
              }
            });
  }

  private void send(Reply reply) {
    releaseShare();
    reply.sendTo(http.response());
  }

  static Problem tooLarge(int maxBytes) {
    String limit = maxBytes < MEGABYTE ? maxBytes / 1024 + " KB" : maxBytes / MEGABYTE + " MB";
    return new Problem(413, "The body is too large. The limit is " + limit + ".");
  }

  static Reply failure(@Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (cause instanceof Problem problem) {
      return problem.reply();
    }
    LOG.error("A request failed", cause);
    return new Problem(500, "Something went wrong in Roundtrip. Its log has the cause.").reply();
  }
}
