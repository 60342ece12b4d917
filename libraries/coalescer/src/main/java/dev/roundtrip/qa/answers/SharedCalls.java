package dev.roundtrip.qa.answers;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Makes requests with equal keys share one call upstream, and reuses the answer for a while. Every
 * call is a stream, and a whole answer is a stream that has ended.
 *
 * <p>One cache is both the register of calls in flight and the store of answers, so there is no
 * moment at which a key is in neither. A call belongs to no caller: each gets a {@link
 * StreamReader} of its own. Calls in flight are never evicted, so the upstream must bound them.
 *
 * @param <R> a request
 * @param <P> a piece of an answer
 * @param <A> a whole answer
 */
public final class SharedCalls<R, P, A> {
  private static final int BYTES_PER_ENTRY = 640;

  /**
   * A call in flight or ended. It completes with its size, and never fails, because Caffeine would
   * log each failure with its stack.
   */
  private static final class UpstreamCall<R, P, A> extends CompletableFuture<Integer> {
    private final R request;
    private final SharedStream<P, A> stream = new SharedStream<>();

    UpstreamCall(R request) {
      this.request = request;
    }

    StreamReader<P, A> joined() {
      return new StreamReader<>(stream, isDone() ? Source.CACHE : Source.SHARED);
    }
  }

  private final Sharing<R, P, A> sharing;
  private final AsyncCache<Object, Integer> calls;

  /**
   * Starts with no answers.
   *
   * @param lifetime counted from the end of an answer
   */
  public SharedCalls(
      Sharing<R, P, A> sharing, Duration lifetime, long maxBytes, InstantSource clock) {
    this.sharing = sharing;
    this.calls =
        Caffeine.newBuilder()
            .expireAfterWrite(lifetime)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
            .maximumWeight(maxBytes)
            .weigher((Object key, Integer bytes) -> BYTES_PER_ENTRY + bytes)
            .executor(Runnable::run)
            .buildAsync();
  }

  /** Joins an equal request's call, or else makes one with the upstream. */
  public StreamReader<P, A> read(R request, Upstream<P, A> upstream) {
    Object key = sharing.keyOf(request);
    CompletableFuture<Integer> earlier = calls.getIfPresent(key);
    if (earlier == null) {
      UpstreamCall<R, P, A> first = new UpstreamCall<>(request);
      earlier = calls.asMap().putIfAbsent(key, first);
      if (earlier == null) {
        make(key, first, upstream);
        return new StreamReader<>(first.stream, Source.MODEL);
      }
    }
    return callIn(earlier).joined();
  }

  /** Joins an equal request's call, if there is one. */
  public Optional<StreamReader<P, A>> find(R request) {
    return Optional.ofNullable(calls.getIfPresent(sharing.keyOf(request)))
        .map(earlier -> callIn(earlier).joined());
  }

  /** Makes a call that nobody else can join, and that is not kept. */
  public StreamReader<P, A> readAlone(Upstream<P, A> upstream) {
    SharedStream<P, A> stream = new SharedStream<>();
    var unused = start(upstream, stream).whenComplete(stream::end);
    return new StreamReader<>(stream, Source.MODEL);
  }

  /** Drops the calls that such requests made. Whoever already reads one still gets its answer. */
  public void forget(Predicate<R> which) {
    calls.asMap().values().removeIf(call -> which.test(callIn(call).request));
  }

  @SuppressWarnings("unchecked") // Only read() adds to the cache.
  private UpstreamCall<R, P, A> callIn(CompletableFuture<Integer> entry) {
    return (UpstreamCall<R, P, A>) entry;
  }

  private void make(Object key, UpstreamCall<R, P, A> call, Upstream<P, A> upstream) {
    var unused =
        start(upstream, call.stream)
            .thenApply(
                answer -> {
                  if (sharing.worthKeeping(answer)) {
                    call.complete(sharing.bytesOf(call.request, call.stream.soFar(), answer));
                  }
                  return answer;
                })
            .whenComplete(
                (answer, failure) -> {
                  if (!call.isDone()) {
                    calls.asMap().remove(key, call);
                    call.complete(0);
                  }
                  // Only after any removal, so that whoever asks again at once gets a new call.
                  call.stream.end(answer, failure);
                });
  }

  /** Every piece of the caller's code runs in a stage, so that a throw strands nobody. */
  private CompletableFuture<A> start(Upstream<P, A> upstream, SharedStream<P, A> stream) {
    return completedFuture(upstream)
        .thenCompose(given -> given.call(stream::add))
        .thenApply(Objects::requireNonNull);
  }
}
