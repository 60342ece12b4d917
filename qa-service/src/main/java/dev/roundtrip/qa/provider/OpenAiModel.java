package dev.roundtrip.qa.provider;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Model;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.provider.NoAnswerException.Reason;
import dev.roundtrip.runtime.provider.AnswerBody;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A client for OpenAI's chat completions, and for servers that copy them. It sends a prompt again
 * only when the server asks it to wait, because any other failed call may have been billed.
 */
public final class OpenAiModel implements Model {
  private static final int MAX_ATTEMPTS = 3;
  private static final int MAX_BODY_BYTES = 1024 * 1024;
  private static final Duration USUAL_PAUSE = Duration.ofSeconds(1);
  private static final Duration MAX_PAUSE = Duration.ofMinutes(5);

  private record Response(int status, @Nullable String retryAfter, Buffer body) {}

  private final Vertx vertx;
  private final HttpClient http;
  private final RequestOptions endpoint;
  private final Duration timeout;
  private final String maxTokensField;
  private final int maxTokens;

  /** A Retry-After holds back every call, not only the one that drew it. */
  private final AtomicLong pausedUntil = new AtomicLong(now());

  public OpenAiModel(Vertx vertx, Settings settings) {
    this.vertx = vertx;
    this.timeout = settings.duration("qa.timeout");
    this.maxTokensField = settings.text("qa.max-tokens-field");
    this.maxTokens = settings.count("qa.max-tokens");
    this.endpoint =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(settings.url("qa.url") + "/chat/completions")
            .putHeader("Content-Type", "application/json");
    // A server of one's own may need no key; OpenAI's does.
    if (settings.isSet("qa.key") || !settings.isSet("qa.url")) {
      if (!settings.text("qa.key").matches("[!-~]+")) {
        throw new BadInputException("qa.key holds a space or a character that no key has.");
      }
      endpoint.putHeader("Authorization", "Bearer " + settings.text("qa.key"));
    }
    this.http =
        vertx.createHttpClient(
            new HttpClientOptions(),
            new PoolOptions().setHttp1MaxSize(settings.count("qa.max-calls")));
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    Map<String, Object> request =
        Map.of(
            "model",
            prompt.model(),
            "messages",
            List.of(
                Map.of("role", "system", "content", prompt.briefing().text()),
                Map.of("role", "user", "content", prompt.question().text())),
            maxTokensField,
            maxTokens);
    return attempt(Json.bytes(request), now() + timeout.toMillis(), 1)
        .toCompletionStage()
        .toCompletableFuture();
  }

  private Future<Answer> attempt(byte[] request, long deadline, int number) {
    long pause = pausedUntil.get() - now();
    if (pause > 0) {
      return pausedUntil.get() < deadline
          ? vertx.timer(pause).compose(over -> attempt(request, deadline, number))
          : Future.failedFuture(
              Completions.failed("The model's server has asked for a pause.", TokenCount.NONE));
    }
    return send(request, deadline)
        .compose(
            response -> {
              byte[] body = response.body().getBytes();
              if (response.status() == 200) {
                return Future.succeededFuture(Completions.answerIn(body));
              }
              return pauses(response) && number < MAX_ATTEMPTS && pausedUntil.get() < deadline
                  ? attempt(request, deadline, number + 1)
                  : Future.failedFuture(Completions.errorIn(response.status(), body));
            });
  }

  /** Whether the server asks for a pause, which then begins. */
  private boolean pauses(Response response) {
    String seconds = requireNonNullElse(response.retryAfter(), "").strip();
    boolean stated = seconds.matches("[0-9]{1,9}");
    boolean asked =
        response.status() == 429
            ? !Completions.outOfCredit(response.body().getBytes())
            : response.status() == 503 && stated;
    if (asked) {
      Duration pause = stated ? Duration.ofSeconds(Long.parseLong(seconds)) : USUAL_PAUSE;
      pausedUntil.accumulateAndGet(
          now() + Math.min(pause.toMillis(), MAX_PAUSE.toMillis()), Math::max);
    }
    return asked;
  }

  private Future<Response> send(byte[] body, long deadline) {
    return http.request(new RequestOptions(endpoint).setConnectTimeout(millisTo(deadline)))
        .recover(
            cause ->
                Future.failedFuture(
                    Completions.failed(
                        "The model's server cannot be reached (%s). Check qa.url."
                            .formatted(cause.getClass().getSimpleName()),
                        TokenCount.NONE)))
        .compose(
            request ->
                request
                    .send(Buffer.buffer(body))
                    .compose(OpenAiModel::read)
                    .timeout(millisTo(deadline), TimeUnit.MILLISECONDS)
                    .recover(
                        cause -> {
                          var unused = request.reset();
                          return Future.failedFuture(unanswered(cause));
                        }));
  }

  private static Future<Response> read(HttpClientResponse response) {
    return AnswerBody.read(response, MAX_BODY_BYTES)
        .map(body -> new Response(response.statusCode(), response.getHeader("Retry-After"), body));
  }

  private NoAnswerException unanswered(Throwable cause) {
    return cause instanceof TimeoutException
        ? new NoAnswerException(
            Reason.TIMED_OUT,
            "The model did not answer within qa.timeout (" + timeout.toMillis() + " ms).",
            null)
        : Completions.failed("The model's answer broke off, or was longer than 1 MB.", null);
  }

  private static long millisTo(long deadline) {
    return Math.max(1, deadline - now());
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
