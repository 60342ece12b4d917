package dev.roundtrip.benchmarks.load;

import dev.roundtrip.api.UnreachableException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Sends each call until it is answered, as a careful storefront does through an outage. When one
 * instance fails it or is silent, it turns to the next.
 */
final class Delivery {
  private static final long PAUSE_MS = 1000;
  private static final Duration MAX_SILENCE = Duration.ofSeconds(5);
  private static final Duration MAX_OUTAGE = Duration.ofMinutes(5);

  private final Vertx vertx;
  private final List<ConnectionPool> instances;
  private final Iterator<LoadRequest> calls;
  private final Promise<Void> ended = Promise.promise();
  private Instant lastAnswer = Instant.now();
  private int senders;

  Delivery(Vertx vertx, List<ConnectionPool> instances, Iterator<LoadRequest> calls) {
    this.vertx = vertx;
    this.instances = instances;
    this.calls = calls;
  }

  Future<Void> over(int connectionCount) {
    senders = connectionCount;
    IntStream.range(0, connectionCount)
        .forEach(connection -> sendNext(connection % instances.size()));
    return ended.future();
  }

  private void sendNext(int instance) {
    if (calls.hasNext()) {
      send(calls.next(), instance);
    } else if (--senders == 0) {
      ended.tryComplete();
    }
  }

  private void send(LoadRequest call, int instance) {
    Future<Integer> answer = instances.get(instance).send(call);
    if (instances.size() > 1) {
      answer =
          answer
              .timeout(MAX_SILENCE.toMillis(), TimeUnit.MILLISECONDS)
              .otherwise(ConnectionPool.NO_ANSWER);
    }
    answer.onSuccess(status -> answered(call, instance, status));
  }

  private void answered(LoadRequest call, int instance, int status) {
    boolean passing = status == ConnectionPool.NO_ANSWER || status == 429 || status >= 502;
    if (status / 100 == 2 || (call.mayBeRefused() && (status == 404 || status == 409))) {
      lastAnswer = Instant.now();
      sendNext(instance);
    } else if (passing && lastAnswer.plus(MAX_OUTAGE).isAfter(Instant.now())) {
      vertx.setTimer(PAUSE_MS, timer -> send(call, (instance + 1) % instances.size()));
    } else {
      ended.tryFail(
          new UnreachableException(
              "%s %s got %s."
                  .formatted(
                      call.method(),
                      call.path(),
                      status == ConnectionPool.NO_ANSWER ? "no answer" : status)));
    }
  }
}
