package dev.roundtrip.runtime.kafka;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.topics.Kafka;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.state.HostInfo;

/**
 * Lets any instance answer any request, by passing it to the instance that owns its partition. The
 * caller's token goes with it, so the owner checks it again. Every request is safe to repeat, so
 * one that meets a rebalance is simply tried again.
 */
public final class PartitionRouter<W extends Worker> {
  private static final String PARTITION_HEADER = "Roundtrip-Partition";
  private static final int NOT_THE_OWNER = 421;
  private static final Duration MAX_WAIT = Duration.ofSeconds(15);
  private static final Duration OWNER_CHECK = Duration.ofMillis(500);
  private static final int MAX_CONNECTIONS = 4096;
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

  private final Host host;
  private final KafkaStreams streams;
  private final Stage<W> stage;
  private final int partitions;
  private final HttpClient http;
  private final Set<String> passedOn =
      new CopyOnWriteArraySet<>(List.of("Authorization", "Prefer", "Content-Type"));

  PartitionRouter(Host host, KafkaStreams streams, Stage<W> stage, int partitions) {
    this.host = host;
    this.streams = streams;
    this.stage = stage;
    this.partitions = partitions;
    this.http =
        host.vertx()
            .createHttpClient(
                new HttpClientOptions().setConnectTimeout(1000),
                new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS));
  }

  /** Has the key's worker answer the request. */
  public CompletionStage<Reply> ask(Request request, String key, Function<W, Reply> answer) {
    return await(request, key, worker -> answer.apply(worker).now());
  }

  /**
   * Has the key's worker answer the request, now or later through {@link PartitionContext#answer}.
   */
  public CompletionStage<Reply> await(
      Request request, String key, Function<W, CompletionStage<Reply>> answer) {
    return reach(
        request, Kafka.partitionOf(key, partitions), answer, SteadyClock.now().plus(MAX_WAIT));
  }

  /** Has every partition's worker give its part, and answers with the parts merged. */
  public <P> CompletionStage<Reply> gather(
      Request request, Class<P> type, Function<W, P> part, Function<List<P>, Reply> merge) {
    Function<W, CompletionStage<Reply>> answer = worker -> Reply.ok(part.apply(worker)).now();
    Instant giveUp = SteadyClock.now().plus(MAX_WAIT);
    if (forwarded(request)) {
      String named = request.http().getHeader(PARTITION_HEADER);
      return reach(
          request, named.matches("[0-9]{1,6}") ? Integer.parseInt(named) : -1, answer, giveUp);
    }
    List<CompletableFuture<Reply>> asked =
        IntStream.range(0, partitions)
            .mapToObj(each -> reach(request, each, answer, giveUp))
            .toList();
    return CompletableFuture.allOf(asked.toArray(CompletableFuture<?>[]::new))
        .thenApplyAsync(
            all -> {
              List<Reply> replies = asked.stream().map(CompletableFuture::join).toList();
              return replies.stream()
                  .filter(reply -> reply.status() != 200)
                  .findFirst()
                  .orElseGet(
                      () ->
                          merge.apply(
                              replies.stream()
                                  .map(
                                      reply ->
                                          type.isInstance(reply.body())
                                              ? type.cast(reply.body())
                                              : Json.read(reply.bytes(), type))
                                  .toList()));
            });
  }

  /** Makes one more of a caller's headers go along to the owner. */
  public void alsoPassOn(String header) {
    passedOn.add(header);
  }

  /** This instance's part of all partitions. With none, it is still that of one. */
  public double share() {
    return (double) Math.max(1, stage.live.size()) / partitions;
  }

  /** For work that needs no store and is only best done in one place: whether that is here. */
  public boolean owns(int hash) {
    return stage.owns(Math.floorMod(hash, partitions));
  }

  /**
   * Sends a request for such work to its owner, once. Empty if there is none now, or it cannot be
   * reached.
   *
   * @param options all but the owner's address
   * @param reader makes the reply of the owner's answer, which it may leave to stream
   */
  public CompletionStage<Optional<Reply>> passOn(
      int hash,
      RequestOptions options,
      byte[] body,
      Function<HttpClientResponse, Future<Reply>> reader) {
    return send(Math.floorMod(hash, partitions), options, body, reader)
        .handle((reply, unreachable) -> Optional.ofNullable(reply));
  }

  /** Reads an owner's answer to its end. */
  public static Future<Reply> whole(HttpClientResponse response) {
    return response.body().map(body -> reply(response, body));
  }

  private CompletableFuture<Reply> reach(
      Request request, int partition, Function<W, CompletionStage<Reply>> answer, Instant giveUp) {
    CompletableFuture<Reply> attempt =
        stage.owns(partition) || forwarded(request)
            ? stage
                .ask(partition, answer)
                .orTimeout(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .thenCompose(later -> later)
            : forward(request, partition, MAX_WAIT.plus(request.patience()));
    return attempt.exceptionallyCompose(
        thrown -> {
          Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
          boolean moved = cause instanceof PartitionMovedException;
          if (moved && forwarded(request)) {
            return failedFuture(
                new Problem(NOT_THE_OWNER, "This instance does not own that partition."));
          }
          if (moved && SteadyClock.now().isBefore(giveUp.plus(request.patience()))) {
            return CompletableFuture.runAsync(() -> {}, SOON)
                .thenCompose(nothing -> reach(request, partition, answer, giveUp));
          }
          return failedFuture(
              moved || cause instanceof TimeoutException
                  ? new Problem(
                      503,
                      "Kafka or the instance that owns this key did not answer in time. The request may have taken effect; it is safe to send it again.")
                  : thrown);
        });
  }

  private static boolean forwarded(Request request) {
    return request.http().getHeader(PARTITION_HEADER) != null;
  }

  private CompletableFuture<Reply> forward(Request request, int partition, Duration patience) {
    HttpServerRequest original = request.http();
    RequestOptions options =
        new RequestOptions()
            .setMethod(original.method())
            .setURI(original.uri())
            .setIdleTimeout(patience.toMillis());
    for (String header : passedOn) {
      Optional.ofNullable(original.getHeader(header))
          .ifPresent(value -> options.putHeader(header, value));
    }
    return send(partition, options, request.body(), PartitionRouter::whole);
  }

  private CompletableFuture<Reply> send(
      int partition,
      RequestOptions options,
      byte[] body,
      Function<HttpClientResponse, Future<Reply>> reader) {
    Optional<HostInfo> owner = ownerOf(partition);
    if (owner.isEmpty()) {
      return failedFuture(new PartitionMovedException());
    }
    options
        .setHost(owner.get().host())
        .setPort(owner.get().port())
        .putHeader(PARTITION_HEADER, Integer.toString(partition));
    CompletableFuture<Reply> answer =
        http.request(options)
            .compose(outgoing -> outgoing.send(Buffer.buffer(body)).compose(reader))
            .toCompletionStage()
            .toCompletableFuture();
    // A frozen instance or a lost machine closes no connection: only the group finds it out.
    long watch =
        host.vertx()
            .setPeriodic(
                OWNER_CHECK.toMillis(),
                timer -> {
                  if (stage.owns(partition)
                      || !ownerOf(partition).orElse(owner.get()).equals(owner.get())) {
                    answer.completeExceptionally(new PartitionMovedException());
                  }
                });
    return answer
        .whenComplete((reply, unreachable) -> host.vertx().cancelTimer(watch))
        .handle(
            (reply, unreachable) -> {
              if (unreachable != null || reply.status() == NOT_THE_OWNER) {
                throw new PartitionMovedException();
              }
              return reply;
            });
  }

  private static Reply reply(HttpClientResponse response, Buffer body) {
    Map<String, String> headers = new HashMap<>();
    response.headers().forEach(header -> headers.put(header.getKey(), header.getValue()));
    return new Reply(
        response.statusCode(), response.getHeader("Content-Type"), body.getBytes(), headers);
  }

  private Optional<HostInfo> ownerOf(int partition) {
    return otherOwner(host, streams, stage, partition);
  }

  /** The instance, other than this one, that was last given the partition. */
  static Optional<HostInfo> otherOwner(
      Host host, KafkaStreams streams, Stage<?> stage, int partition) {
    if (!streams.state().isRunningOrRebalancing()) {
      return Optional.empty();
    }
    TopicPartition input = new TopicPartition(stage.inputs.keySet().iterator().next(), partition);
    return streams.metadataForAllStreamsClients().stream()
        .filter(instance -> instance.topicPartitions().contains(input))
        .map(StreamsMetadata::hostInfo)
        .filter(instance -> !instance.equals(HostInfo.buildFromEndpoint(host.address())))
        .findFirst();
  }
}
