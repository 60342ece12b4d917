package dev.roundtrip.runtime.provider;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.step.Limits;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;

/**
 * JSON over HTTP to one step's provider, by the settings under that step's name. It never repeats a
 * request. No answer, a rate limit and a wrong key each fail the stage with a {@link Trouble}.
 */
public final class ProviderClient {
  private static final int ASK_AGAIN_MS = 1000;
  private static final int KEEP_ALIVE_SECONDS = 20;

  /** Well above the largest that we ask for, which is a page of 100 Stripe events, or a label. */
  private static final int MAX_ANSWER_BYTES = 2 * 1024 * 1024;

  private final HttpClient http;
  private final URI url;
  private final String authorization;
  private final long timeoutMs;
  private final Limits limits;
  private volatile boolean sandbox;

  public ProviderClient(Vertx vertx, Settings settings, String step) {
    String key = settings.text(step + ".key");
    if (!key.matches("\\p{Graph}+")) {
      throw new BadInputException(
          step + ".key holds a space or a character that no key has. Copy it again.");
    }
    this.url = settings.url(step + ".url");
    this.authorization = "Bearer " + key;
    this.timeoutMs = settings.duration(step + ".timeout").toMillis();
    this.limits = new Limits(settings.count(step + ".rate"), settings.count(step + ".concurrency"));
    // Twice the calls in flight, so that those which have timed out leave room for their retries.
    this.http =
        vertx.createHttpClient(
            new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
            new PoolOptions().setHttp1MaxSize(2 * limits.callsInFlight()));
  }

  /** For a protocol that the sandbox speaks: it also finds out whether the address is one. */
  public static ProviderClient maybeSandbox(Vertx vertx, Settings settings, String step) {
    ProviderClient client = new ProviderClient(vertx, settings, step);
    if (!client.url.toString().equals(Settings.catalogue().get(step + ".url"))) {
      client.askWhetherSandbox(vertx);
    }
    return client;
  }

  /** Asks until it is answered: the sandbox may start after us. */
  private void askWhetherSandbox(Vertx vertx) {
    var unused =
        get("/sandbox", Map.of())
            .whenComplete(
                (answer, trouble) -> {
                  if (trouble == null && answer.status() < 500) {
                    sandbox = answer.body().path("sandbox").booleanValue();
                  } else if (!(trouble instanceof Trouble known && known.turnedAway())) {
                    vertx.setTimer(ASK_AGAIN_MS, timer -> askWhetherSandbox(vertx));
                  }
                });
  }

  /** Whether the address has shown itself to be Roundtrip's sandbox. */
  public boolean sandbox() {
    return sandbox;
  }

  public Limits limits() {
    return limits;
  }

  /** Whether this is the provider itself, and not a sandbox or a proxy. */
  public boolean reaches(String host) {
    return host.equalsIgnoreCase(url.getHost());
  }

  public CompletionStage<ProviderResponse> get(String path, Map<String, String> headers) {
    return send(HttpMethod.GET, path, headers, Buffer.buffer());
  }

  public CompletionStage<ProviderResponse> post(
      String path, Map<String, String> headers, byte[] body) {
    return send(HttpMethod.POST, path, headers, Buffer.buffer(body));
  }

  /**
   * Fetches a file from an address that the provider gave. The key is not sent, a redirect is not
   * followed, and plain HTTP will do only for the provider's own server.
   */
  public CompletionStage<byte[]> download(String address) {
    if (!address.startsWith("https://")
        && !address.startsWith(url.getScheme() + "://" + url.getRawAuthority() + "/")) {
      throw Trouble.unknown("file_address_refused");
    }
    return exchange(
            new RequestOptions().setAbsoluteURI(address),
            Buffer.buffer(),
            (response, bytes) -> {
              if (response.statusCode() != 200) {
                throw Trouble.unknown("file_http_" + response.statusCode());
              }
              return bytes.getBytes();
            })
        .toCompletionStage();
  }

  private CompletionStage<ProviderResponse> send(
      HttpMethod method, String path, Map<String, String> headers, Buffer body) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(method)
            .setAbsoluteURI(url + path)
            .putHeader("Authorization", authorization);
    headers.forEach(options::putHeader);
    return exchange(options, body, ProviderClient::answer)
        .map(ProviderClient::admitted)
        .toCompletionStage();
  }

  private <T> Future<T> exchange(
      RequestOptions options, Buffer body, BiFunction<HttpClientResponse, Buffer, T> read) {
    return http.request(options.setConnectTimeout(timeoutMs))
        .recover(cause -> Future.failedFuture(Trouble.unknown("unreachable")))
        .compose(request -> exchange(request, body, read));
  }

  private <T> Future<T> exchange(
      HttpClientRequest request, Buffer body, BiFunction<HttpClientResponse, Buffer, T> read) {
    return request
        .send(body)
        .compose(
            response ->
                AnswerBody.read(response, MAX_ANSWER_BYTES)
                    .map(bytes -> read.apply(response, bytes)))
        .timeout(timeoutMs, MILLISECONDS)
        .recover(
            cause -> {
              request.reset();
              return Future.failedFuture(
                  cause instanceof Trouble
                      ? cause
                      : Trouble.unknown(
                          cause instanceof TimeoutException ? "timeout" : "connection_lost"));
            });
  }

  private static ProviderResponse answer(HttpClientResponse response, Buffer bytes) {
    JsonNode body;
    try {
      body = Json.MAPPER.readTree(bytes.getBytes());
    } catch (IOException aProxysErrorPage) {
      body = MissingNode.getInstance();
    }
    return new ProviderResponse(response.statusCode(), response.headers(), body);
  }

  private static ProviderResponse admitted(ProviderResponse answer) {
    return switch (answer.status()) {
      case 401 -> throw Trouble.wrongKey();
      case 403 -> throw Trouble.shopsFault("key_not_permitted");
      case 429 -> throw Trouble.blocked("rate_limited", retryAfter(answer));
      default -> answer;
    };
  }

  private static Duration retryAfter(ProviderResponse answer) {
    String seconds = answer.headers().get("Retry-After");
    return Duration.ofSeconds(
        seconds != null && seconds.matches("[1-9][0-9]?") ? Integer.parseInt(seconds) : 1);
  }
}
