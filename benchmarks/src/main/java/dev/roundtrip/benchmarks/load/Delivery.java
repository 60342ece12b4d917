package dev.roundtrip.benchmarks.load;

import dev.roundtrip.cli.UnreachableException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.stream.IntStream;

/** Sends each call until it is answered, as a careful storefront does through an outage. */
final class Delivery {
  private static final long PAUSE_MS = 1000;
  private static final Duration MAX_OUTAGE = Duration.ofMinutes(5);

  private final Vertx vertx;
  private final Connections connections;
  private final Iterator<Call> calls;
  private final Promise<Void> ended = Promise.promise();
  private Instant lastAnswer = Instant.now();
  private int senders;

  Delivery(Vertx vertx, Connections connections, Iterator<Call> calls) {
    this.vertx = vertx;
    this.connections = connections;
    this.calls = calls;
  }

  Future<Void> over(int connectionCount) {
    senders = connectionCount;
    IntStream.range(0, connectionCount).forEach(connection -> sendNext());
    return ended.future();
  }

  private void sendNext() {
    if (calls.hasNext()) {
      send(calls.next());
    } else if (--senders == 0) {
      ended.tryComplete();
    }
  }

  private void send(Call call) {
    connections.send(call).onSuccess(status -> answered(call, status));
  }

  private void answered(Call call, int status) {
    boolean passing = status == Connections.NO_ANSWER || status == 429 || status >= 502;
    if (status / 100 == 2 || (call.mayBeRefused() && (status == 404 || status == 409))) {
      lastAnswer = Instant.now();
      sendNext();
    } else if (passing && lastAnswer.plus(MAX_OUTAGE).isAfter(Instant.now())) {
      vertx.setTimer(PAUSE_MS, timer -> send(call));
    } else {
      ended.tryFail(
          new UnreachableException(
              "%s %s got %s."
                  .formatted(
                      call.method(),
                      call.path(),
                      status == Connections.NO_ANSWER ? "no answer" : status)));
    }
  }
}
