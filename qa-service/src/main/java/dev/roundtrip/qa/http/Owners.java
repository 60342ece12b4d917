package dev.roundtrip.qa.http;

import dev.roundtrip.api.Operation;
import dev.roundtrip.qa.kafka.Follower;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.http.StreamedBody;
import dev.roundtrip.runtime.http.Tokens;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/**
 * Gives each request one owner among the instances, to which the others pass it on, so that
 * identical requests meet. If the owner cannot be had, the request is answered here.
 */
public final class Owners {
  /** How far the instance that passed a request on had read the catalog. */
  private static final String VERSION_HEADER = "Roundtrip-Catalog";

  private static final Duration MAX_CATALOG_LAG = Duration.ofSeconds(1);

  /**
   * A request as its owner is to get it.
   *
   * @param patience for the answer, and for each part of a streamed one
   * @param brokenOff the event that ends a stream whose owner is lost
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  record Passed(
      Operation<?, ?> operation,
      Map<String, String> headers,
      byte[] body,
      Duration patience,
      Buffer brokenOff) {}

  private final PartitionRouter<?> router;
  private final Follower follower;
  private final Tokens tokens;

  public Owners(PartitionRouter<?> router, Follower follower, Tokens tokens) {
    this.router = router;
    this.follower = follower;
    this.tokens = tokens;
  }

  /** Those of the request's headers that it has. */
  static Map<String, String> headersOf(Request request, String... names) {
    Map<String, String> headers = new HashMap<>();
    for (String name : names) {
      Optional.ofNullable(request.http().getHeader(name))
          .ifPresent(value -> headers.put(name, value));
    }
    return headers;
  }

  /** For a request that no caller's token goes with. Instances have the same tokens. */
  Map<String, String> ownToken() {
    Map<String, String> headers = new HashMap<>();
    tokens.anyFor(Access.ASK).ifPresent(token -> headers.put("Authorization", "Bearer " + token));
    return headers;
  }

  /** For a route that other instances pass requests on to. */
  CompletionStage<Reply> answer(
      Request request, int hash, Supplier<Passed> passed, Supplier<CompletionStage<Reply>> here) {
    String version = request.http().getHeader(VERSION_HEADER);
    if (version == null) {
      return answer(hash, passed, here);
    }
    // An edit that the other instance has confirmed must show in this answer.
    return follower
        .reached(version.matches("[0-9]{1,18}") ? Long.parseLong(version) : 0, MAX_CATALOG_LAG)
        .handle((reached, late) -> here.get())
        .thenCompose(reply -> reply);
  }

  CompletionStage<Reply> answer(
      int hash, Supplier<Passed> passed, Supplier<CompletionStage<Reply>> here) {
    return router.owns(hash)
        ? here.get()
        : passOn(hash, passed.get()).thenCompose(reply -> reply.map(Reply::now).orElseGet(here));
  }

  private CompletionStage<Optional<Reply>> passOn(int hash, Passed passed) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setURI(passed.operation().path())
            .setIdleTimeout(passed.patience().plus(MAX_CATALOG_LAG).toMillis())
            .putHeader("Content-Type", "application/json")
            .putHeader(VERSION_HEADER, Long.toString(follower.version()));
    passed.headers().forEach(options::putHeader);
    return router
        .passOn(
            hash,
            options,
            passed.body(),
            response ->
                StreamedBody.isEvents(response.getHeader("Content-Type"))
                    ? Future.succeededFuture(relayed(response, passed))
                    : PartitionRouter.whole(response))
        .thenApply(reply -> reply.filter(Owners::served));
  }

  private static Reply relayed(HttpClientResponse response, Passed passed) {
    Reply reply = new RelayedEvents(response, passed.patience(), passed.brokenOff()).asEvents();
    String source = response.getHeader(ChatRoutes.SOURCE_HEADER);
    return source == null ? reply : reply.with(ChatRoutes.SOURCE_HEADER, source);
  }

  /**
   * The owner may be starting, or have other tokens while they are changed. The same statuses from
   * the model's server are answers.
   */
  private static boolean served(Reply reply) {
    return (reply.status() != 503 && reply.status() != 401)
        || reply.headers().keySet().stream().anyMatch(ChatRoutes.SOURCE_HEADER::equalsIgnoreCase);
  }
}
