package dev.roundtrip.order.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.metrics.Reading;
import io.netty.handler.codec.DateFormatter;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The endpoint at {@code webhooks.url}. Its address may hold a secret, so it is never logged. */
final class Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(Receiver.class);
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int MAX_CONNECTIONS = 256;

  /** {@code status} is 0 if there was no answer. */
  record Response(int status, Optional<Duration> retryAfter) {}

  private final HttpClient http;
  private final String url;
  private final Signer signer;
  private final LongAdder delivered = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private final AtomicBoolean failing = new AtomicBoolean();

  /** Set by the first partition that is answered 410, so that this instance's others stop too. */
  final AtomicBoolean gone = new AtomicBoolean();

  Receiver(Vertx vertx, Settings settings) {
    this.url = settings.text("webhooks.url");
    if (!url.matches("https?://([\\w.-]+|\\[[0-9a-f:]+])(:[0-9]{1,5})?([/?][!-~]*)?")) {
      throw new BadInputException(
          "webhooks.url is not an address such as https://example.com/hooks.");
    }
    this.signer = new Signer(settings);
    this.http =
        vertx.createHttpClient(
            new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS));
  }

  /** Tells this address from another, without giving it away. */
  String digest() {
    return UUID.nameUUIDFromBytes(url.getBytes(UTF_8)).toString();
  }

  /** Posts the notice once. */
  void send(String orderId, WebhookWorker.Notice notice, Consumer<Response> onAnswer) {
    long now = SteadyClock.now().getEpochSecond();
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(url)
            .setTimeout(PATIENCE.toMillis())
            .putHeader("Content-Type", "application/json")
            .putHeader("webhook-id", notice.id())
            .putHeader("webhook-timestamp", Long.toString(now))
            .putHeader("webhook-signature", signer.sign(notice.id(), now, notice.body()));
    http.request(options)
        .compose(request -> request.send(notice.body()))
        .onComplete(
            answer -> {
              Response response =
                  answer.succeeded()
                      ? new Response(
                          answer.result().statusCode(),
                          Optional.ofNullable(answer.result().getHeader("Retry-After"))
                              .flatMap(Receiver::delayOf))
                      : new Response(0, Optional.empty());
              boolean taken = response.status() / 100 == 2;
              (taken ? delivered : failed).increment();
              if (!failing.getAndSet(!taken) && !taken) {
                LOG.atWarn()
                    .addKeyValue("orderId", orderId)
                    .log(
                        "The webhook receiver did not take a notice ({}). It is kept, to be sent again.",
                        answer.succeeded()
                            ? answer.result().statusCode()
                            : answer.cause().getClass().getSimpleName());
              }
              onAnswer.accept(response);
            });
  }

  /** The header holds a number of seconds, or a date. */
  private static Optional<Duration> delayOf(String retryAfter) {
    return retryAfter.matches("[0-9]{1,12}")
        ? Optional.of(Duration.ofSeconds(Long.parseLong(retryAfter)))
        : Optional.ofNullable(DateFormatter.parseHttpDate(retryAfter))
            .map(date -> Duration.between(SteadyClock.now(), date.toInstant()));
  }

  List<Reading> readings() {
    return List.of(
        Reading.of(
            "roundtrip_webhook_attempts_total", delivered.doubleValue(), "outcome", "delivered"),
        Reading.of("roundtrip_webhook_attempts_total", failed.doubleValue(), "outcome", "failed"));
  }
}
