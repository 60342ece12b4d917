package dev.roundtrip.console.remote;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * An answer on its way. A page starts all of its fetches and then reads them, so that it waits only
 * for the slowest, and one failure costs only its own panel.
 */
public final class Fetch<T> {
  private final CompletableFuture<T> answer;

  /** The answer must come in bounded time, and fail only with a {@link ServiceException}. */
  public Fetch(CompletableFuture<T> answer) {
    this.answer = answer;
  }

  /** Waits, and throws the {@link ServiceException} if there is one. */
  public T get() {
    try {
      return answer.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof ServiceException failure ? failure : e;
    }
  }

  /** As {@link #get}, but empty if there is no such thing. */
  public Optional<T> find() {
    return unless(404);
  }

  /** As {@link #get}, but empty if it is refused with this status. */
  Optional<T> unless(int status) {
    return failure().filter(failure -> failure.status() == status).isPresent()
        ? Optional.empty()
        : Optional.of(get());
  }

  <R> Fetch<R> map(Function<T, R> part) {
    return new Fetch<>(answer.thenApply(part));
  }

  public boolean ok() {
    return failure().isEmpty();
  }

  /** Empty after any failure. */
  public Optional<T> value() {
    return ok() ? Optional.of(get()) : Optional.empty();
  }

  public Optional<ServiceException> failure() {
    try {
      get();
      return Optional.empty();
    } catch (ServiceException failure) {
      return Optional.of(failure);
    }
  }
}
