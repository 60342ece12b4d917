package dev.roundtrip.sandbox.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.base.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a provider's events to one address, signed in its way. They go out side by side, so their
 * order is not kept, and a delivery that fails is tried three more times.
 */
public final class WebhookSender implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration BEFORE_RETRY = Duration.ofSeconds(1);
  private static final int MAX_RETRIES = 3;
  private static final int MAX_IN_FLIGHT = 64;

  /** Where the events go. */
  public record Endpoint(URI url, String secret) {}

  /** One event, as it is sent. */
  public record Delivery(String eventId, Object body) {}

  /** What is particular to a provider. */
  public interface Source {
    /** What to give {@link #after} for the events from now on. */
    String now();

    /** Oldest first. */
    Stream<Delivery> after(String eventId);

    /** The header that signs the body, and its value. */
    Map.Entry<String, String> sign(String secret, byte[] body);
  }

  private final Vertx vertx;
  private final Source source;
  private final HttpClient http;
  private @Nullable Endpoint endpoint;
  private long timer = -1;
  private String lastSent = "";
  private int inFlight;

  public WebhookSender(Vertx vertx, Source source) {
    this.vertx = vertx;
    this.source = source;
    this.http = vertx.createHttpClient();
  }

  /** Sends the events from now on there, or with null nowhere. */
  public synchronized void sendTo(@Nullable Endpoint to) {
    endpoint = to;
    vertx.cancelTimer(timer);
    if (to != null) {
      lastSent = source.now();
      timer = vertx.setPeriodic(POLL.toMillis(), tick -> sendWhatIsNew());
    }
  }

  private synchronized void sendWhatIsNew() {
    Endpoint to = endpoint;
    if (to == null) {
      return;
    }
    List<Delivery> events = source.after(lastSent).limit(MAX_IN_FLIGHT - inFlight).toList();
    for (Delivery event : events) {
      lastSent = event.eventId();
      inFlight++;
      deliver(to, Json.bytes(event.body()), MAX_RETRIES).onComplete(result -> ended());
    }
  }

  private synchronized void ended() {
    inFlight--;
  }

  private Future<?> deliver(Endpoint to, byte[] body, int retries) {
    Map.Entry<String, String> signature = source.sign(to.secret(), body);
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(to.url().toString())
            .setConnectTimeout(TIMEOUT.toMillis())
            .setIdleTimeout(TIMEOUT.toMillis())
            .putHeader("Content-Type", "application/json")
            .putHeader(signature.getKey(), signature.getValue());
    return http.request(options)
        .compose(request -> request.send(Buffer.buffer(body)))
        .expecting(HttpResponseExpectation.SC_SUCCESS)
        .transform(
            result ->
                result.succeeded() || retries == 0
                    ? Future.succeededFuture()
                    : vertx
                        .timer(BEFORE_RETRY.toMillis(), MILLISECONDS)
                        .compose(waited -> deliver(to, body, retries - 1).mapEmpty()));
  }

  @Override
  public void close() {
    sendTo(null);
  }
}
