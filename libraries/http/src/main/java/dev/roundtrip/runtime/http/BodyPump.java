package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a {@link StreamedBody}, on its request's thread. {@link DownloadTimeout} bounds each write.
 */
final class BodyPump {
  private static final Logger LOG = LoggerFactory.getLogger(BodyPump.class);

  private final StreamedBody body;
  private final HttpServerResponse response;
  private final Context thread = requireNonNull(Vertx.currentContext());

  BodyPump(StreamedBody body, HttpServerResponse response) {
    this.body = body;
    this.response = response;
  }

  void start() {
    CompletableFuture<StreamedBody.Part> first = body.next();
    if (first.isDone() && !first.isCompletedExceptionally()) {
      send(first.join());
    } else {
      var unused = response.setChunked(true).writeHead();
      await(first);
    }
  }

  private void await(CompletableFuture<StreamedBody.Part> next) {
    var unused =
        next.whenComplete(
            (part, failure) ->
                thread.runOnContext(
                    nothing -> {
                      if (failure == null) {
                        send(part);
                      } else {
                        LOG.error("An answer failed half-way", failure);
                        giveUp();
                      }
                    }));
  }

  private void send(StreamedBody.Part part) {
    if (response.closed()) {
      body.abandon();
    } else if (part.last()) {
      var unused = response.end(part.bytes());
    } else {
      if (!response.headWritten()) {
        response.setChunked(true);
      }
      response.write(part.bytes()).onComplete(sent -> await(body.next()), gone -> giveUp());
    }
  }

  private void giveUp() {
    body.abandon();
    var unused = response.reset();
  }
}
