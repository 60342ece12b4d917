package dev.roundtrip.qa.answers;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Makes requests with equal keys share one call upstream, and reuses the answer for a while.
 *
 * <p>One cache is both the register of calls in flight and the store of answers, so there is no
 * moment at which a key is in neither. A call belongs to no caller: each gets a future of its own,
 * and cancelling that cancels nothing. Calls in flight are never evicted, so the upstream must
 * bound them.
 *
 * @param <K> a key
 * @param <R> a request
 * @param <A> an answer
 */
public final class SharedCalls<K, R, A> {
  private static final int BYTES_PER_ENTRY = 512;

  /** A failure is a value here, because Caffeine would log each one with its stack. */
  private record Outcome<A>(CompletableFuture<A> answer, int bytes) {}

  /** A call in flight or ended, with the request that made it. */
  private static final class UpstreamCall<R, A> extends CompletableFuture<Outcome<A>> {
    private final R request;

    UpstreamCall(R request) {
      this.request = request;
    }
  }

  private final Function<R, CompletableFuture<A>> upstream;
  private final Sharing<K, R, A> sharing;
  private final AsyncCache<K, Outcome<A>> calls;

  /**
   * Wraps the upstream, which must return at once.
   *
   * @param lifetime counted from the answer's arrival
   */
  public SharedCalls(
      Function<R, CompletableFuture<A>> upstream,
      Sharing<K, R, A> sharing,
      Duration lifetime,
      long maxBytes,
      InstantSource clock) {
    this.upstream = upstream;
    this.sharing = sharing;
    this.calls =
        Caffeine.newBuilder()
            .expireAfterWrite(lifetime)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
            .maximumWeight(maxBytes)
            .weigher((K key, Outcome<A> outcome) -> BYTES_PER_ENTRY + outcome.bytes())
            .executor(Runnable::run)
            .buildAsync();
  }

  public CompletableFuture<A> answer(R request) {
    K key = sharing.keyOf(request);
    CompletableFuture<Outcome<A>> earlier = calls.getIfPresent(key);
    if (earlier == null) {
      UpstreamCall<R, A> first = new UpstreamCall<>(request);
      earlier = calls.asMap().putIfAbsent(key, first);
      if (earlier == null) {
        make(key, first);
        return first.thenCompose(Outcome::answer);
      }
    }
    Source source = earlier.isDone() ? Source.CACHE : Source.SHARED;
    return earlier.thenCompose(Outcome::answer).thenApply(answer -> sharing.reused(answer, source));
  }

  /**
   * Drops the calls that such requests made. Whoever already waits for one still gets its answer.
   */
  @SuppressWarnings("unchecked") // Only answer() adds to the cache.
  public void forget(Predicate<R> which) {
    calls.asMap().values().removeIf(call -> which.test(((UpstreamCall<R, A>) call).request));
  }

  private void make(K key, UpstreamCall<R, A> call) {
    // Every piece of the caller's code runs in a stage, so that a throw strands nobody.
    CompletableFuture<A> answered =
        completedFuture(call.request).thenCompose(upstream).thenApply(Objects::requireNonNull);
    var unused =
        answered
            .thenApply(
                answer -> {
                  if (!sharing.worthKeeping(answer)) {
                    calls.asMap().remove(key, call);
                  }
                  return new Outcome<>(answered, sharing.bytesOf(call.request, answer));
                })
            .exceptionally(
                failure -> {
                  calls.asMap().remove(key, call);
                  return new Outcome<>(CompletableFuture.failedFuture(failure), 0);
                })
            // Only after any removal, so that whoever asks again at once gets a new call.
            .thenAccept(call::complete);
  }
}
