package dev.roundtrip.sandbox.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roundtrip.base.Hmac;
import dev.roundtrip.base.Json;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends the bank's events to one address, signed as Stripe signs them. They go out side by side, so
 * their order is not kept, and a delivery that fails is tried three more times.
 */
public final class Webhooks implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration BEFORE_RETRY = Duration.ofSeconds(1);
  private static final int MAX_RETRIES = 3;
  private static final int MAX_IN_FLIGHT = 64;

  /** Where the events go. */
  public record Endpoint(URI url, String secret) {}

  private final Vertx vertx;
  private final Bank bank;
  private final StripeJson json;
  private final HttpClient http;
  private @Nullable Endpoint endpoint;
  private long timer = -1;
  private String lastSent = "";
  private int inFlight;

  public Webhooks(Vertx vertx, Bank bank) {
    this.vertx = vertx;
    this.bank = bank;
    this.json = new StripeJson(bank);
    this.http = vertx.createHttpClient();
  }

  /** Sends the events from now on there, or with null nowhere. */
  public synchronized void sendTo(@Nullable Endpoint to) {
    endpoint = to;
    vertx.cancelTimer(timer);
    if (to != null) {
      lastSent = BankEvent.firstIdAt(bank.now());
      timer = vertx.setPeriodic(POLL.toMillis(), tick -> sendWhatIsNew());
    }
  }

  private synchronized void sendWhatIsNew() {
    Endpoint to = endpoint;
    if (to == null) {
      return;
    }
    List<BankEvent> events = bank.eventsAfter(lastSent).limit(MAX_IN_FLIGHT - inFlight).toList();
    for (BankEvent event : events) {
      lastSent = event.id();
      inFlight++;
      deliver(to, Json.bytes(json.event(event)), MAX_RETRIES).onComplete(result -> ended());
    }
  }

  private synchronized void ended() {
    inFlight--;
  }

  private Future<?> deliver(Endpoint to, byte[] body, int retries) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(to.url().toString())
            .setConnectTimeout(TIMEOUT.toMillis())
            .setIdleTimeout(TIMEOUT.toMillis())
            .putHeader("Content-Type", "application/json")
            .putHeader("Stripe-Signature", signature(to.secret(), Instant.now(), body));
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

  /** The value of the header {@code Stripe-Signature}. */
  public static String signature(String secret, Instant time, byte[] body) {
    long second = time.getEpochSecond();
    byte[] hash = Hmac.sha256(secret.getBytes(UTF_8), (second + ".").getBytes(UTF_8), body);
    return "t=" + second + ",v1=" + HexFormat.of().formatHex(hash);
  }

  @Override
  public void close() {
    sendTo(null);
  }
}
