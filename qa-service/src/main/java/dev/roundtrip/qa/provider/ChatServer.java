package dev.roundtrip.qa.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.provider.NoAnswerException.Reason;
import dev.roundtrip.qa.provider.NoAnswerException.ServerError;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A client for OpenAI's chat completions, and for servers that copy them. It sends a request again
 * only when the server asks it to wait, because any other failed call may have been billed.
 */
final class ChatServer {
  private static final int MAX_ATTEMPTS = 3;
  private static final Duration USUAL_PAUSE = Duration.ofSeconds(1);
  private static final Duration MAX_PAUSE = Duration.ofMinutes(5);

  /** A shorter key is no secret, and might be a part of any word. */
  private static final int MIN_SECRET_LENGTH = 6;

  /** These come as 429 too, but no wait ends them. */
  private static final Set<String> OUT_OF_CREDIT =
      Set.of(
          "insufficient_quota",
          "credit_balance_exhausted",
          "organization_usage_limit_exceeded",
          "organization_spend_limit_exceeded",
          "project_spend_limit_exceeded");

  private final Vertx vertx;
  private final HttpClient http;
  private final RequestOptions endpoint;
  private final Duration timeout;
  private final String prefix;
  private final String key;

  /** A Retry-After holds back every shopper's call, not only the one that drew it. */
  private final AtomicLong pausedUntil = new AtomicLong(now());

  /**
   * Prepares to call.
   *
   * @param prefix of the settings {@code url} and {@code key}
   */
  ChatServer(Vertx vertx, Settings settings, String prefix) {
    this.vertx = vertx;
    this.prefix = prefix;
    this.timeout = settings.duration("qa.timeout");
    this.endpoint =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(settings.url(prefix + "url") + "/chat/completions")
            .putHeader("Content-Type", "application/json");
    // A server of one's own may need no key; OpenAI's does.
    boolean keyed = settings.isSet(prefix + "key") || !settings.isSet(prefix + "url");
    this.key = keyed ? settings.text(prefix + "key") : "";
    if (keyed) {
      if (!key.matches("[!-~]+")) {
        throw new BadInputException(prefix + "key holds a space or a character that no key has.");
      }
      endpoint.putHeader("Authorization", "Bearer " + key);
    }
    // Shoppers and programs may each have that many calls in flight.
    this.http =
        vertx.createHttpClient(
            new HttpClientOptions(),
            new PoolOptions().setHttp1MaxSize(2 * settings.count("qa.max-calls")));
  }

  boolean paused() {
    return pausedUntil.get() > now();
  }

  /**
   * Makes the call.
   *
   * @param patient whether to wait out a pause that the server asks for
   */
  CompletableFuture<Completion> call(ChatCall call, boolean patient, Consumer<JsonNode> chunks) {
    Future<JsonNode> answer =
        call.asker() == Asker.PROGRAM
            ? send(
                call.bytes(),
                now() + Math.max(ChatCall.MAX_PROGRAMS_TIME.toMillis(), timeout.toMillis()),
                chunks)
            : attempt(call.bytes(), now() + timeout.toMillis(), patient ? MAX_ATTEMPTS : 1, chunks);
    return answer
        .map(body -> new Completion(body, call.model()))
        .toCompletionStage()
        .toCompletableFuture();
  }

  private Future<JsonNode> attempt(
      byte[] request, long deadline, int left, Consumer<JsonNode> chunks) {
    long pause = pausedUntil.get() - now();
    if (pause > 0) {
      return pausedUntil.get() < deadline
          ? vertx.timer(pause).compose(over -> attempt(request, deadline, left, chunks))
          : Future.failedFuture(
              NoAnswerException.unsent(Reason.FAILED, "The model's server has asked for a pause."));
    }
    return send(request, deadline, chunks)
        .recover(
            failure ->
                NoAnswerException.in(failure)
                            .map(NoAnswerException::error)
                            .filter(this::pauses)
                            .isPresent()
                        && left > 1
                        && pausedUntil.get() < deadline
                    ? attempt(request, deadline, left - 1, chunks)
                    : Future.failedFuture(failure));
  }

  /** Whether the server asks for a pause, which then begins. */
  private boolean pauses(ServerError error) {
    String seconds = error.headers().getOrDefault("Retry-After", "").strip();
    boolean stated = seconds.matches("[0-9]{1,9}");
    boolean asked =
        error.status() == 429
            ? !OUT_OF_CREDIT.contains(fieldOf(error, "type"))
                && !OUT_OF_CREDIT.contains(fieldOf(error, "code"))
            : error.status() == 503 && stated;
    if (asked) {
      Duration pause = stated ? Duration.ofSeconds(Long.parseLong(seconds)) : USUAL_PAUSE;
      pausedUntil.accumulateAndGet(
          now() + Math.min(pause.toMillis(), MAX_PAUSE.toMillis()), Math::max);
    }
    return asked;
  }

  private Future<JsonNode> send(byte[] body, long deadline, Consumer<JsonNode> chunks) {
    long patience = Math.min(millisTo(deadline), timeout.toMillis());
    return http.request(new RequestOptions(endpoint).setConnectTimeout(patience))
        .recover(
            cause ->
                Future.failedFuture(
                    NoAnswerException.unsent(
                        Reason.FAILED,
                        "The model's server cannot be reached (%s). Check %surl."
                            .formatted(cause.getClass().getSimpleName(), prefix))))
        .compose(request -> new Attempt(request, deadline, chunks).send(body));
  }

  /** Only the code goes into the message: the server's own can quote the key or the question. */
  private NoAnswerException refusalOf(ServerError error) {
    String code = fieldOf(error, "code");
    return new NoAnswerException(
        Reason.FAILED,
        "The model's server answered "
            + error.status()
            + (code.matches("[a-z_]{1,60}") ? " (" + code + ")." : ".")
            + switch (error.status()) {
              case 401, 403 -> " Check " + prefix + "key.";
              case 404 -> " Check " + prefix + "url and the model's name.";
              default -> "";
            },
        Billed.NOTHING,
        error);
  }

  private String withoutKey(String text) {
    return key.length() < MIN_SECRET_LENGTH ? text : text.replace(key, "***");
  }

  private static String fieldOf(ServerError error, String name) {
    return ChatJson.parse(error.body().getBytes(UTF_8)).path("error").path(name).asText("");
  }

  private static long millisTo(long deadline) {
    return Math.max(1, deadline - now());
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  /** One request, which ends by its deadline, or once the server has been silent for too long. */
  private final class Attempt {
    private final HttpClientRequest request;
    private final long deadline;
    private final CompletionReader reader;
    private long lastHeard = now();
    private long timer;

    Attempt(HttpClientRequest request, long deadline, Consumer<JsonNode> chunks) {
      this.request = request;
      this.deadline = deadline;
      this.reader =
          new CompletionReader(chunks, ChatServer.this::refusalOf, ChatServer.this::withoutKey);
    }

    Future<JsonNode> send(byte[] body) {
      watch();
      request
          .send(Buffer.buffer(body))
          .compose(
              response -> {
                reader.read(response, () -> lastHeard = now());
                return response.end();
              })
          .onFailure(broken -> reader.brokeOff())
          .onComplete(over -> vertx.cancelTimer(timer));
      return reader.completion().onFailure(failure -> request.reset());
    }

    private void watch() {
      long due = Math.min(deadline, lastHeard + timeout.toMillis());
      if (now() < due) {
        timer = vertx.setTimer(millisTo(due), fired -> watch());
      } else {
        reader.timedOut(
            "The model did not answer within qa.timeout (" + timeout.toMillis() + " ms).");
        var unused = request.reset();
      }
    }
  }
}
