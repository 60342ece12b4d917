package dev.roundtrip.importer;

import dev.roundtrip.api.UnreachableException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Makes many calls to a service at once. Its transactions then hold many each, which is far faster.
 */
public final class ConcurrentCalls {
  /** How many are made at once, and so how many connections are worth keeping open. */
  public static final int AT_ONCE = 128;

  private ConcurrentCalls() {}

  /** Hands over each result in the items' order, on this thread. The first failure ends it all. */
  public static <T, R> void each(Iterable<T> items, Function<T, R> call, BiConsumer<T, R> then) {
    each(items, AT_ONCE, call, then);
  }

  /** The same, for calls so large that fewer are made at once. */
  static <T, R> void each(
      Iterable<T> items, int atOnce, Function<T, R> call, BiConsumer<T, R> then) {
    ExecutorService threads = Executors.newFixedThreadPool(atOnce, ConcurrentCalls::daemon);
    try {
      Deque<Map.Entry<T, Future<R>>> started = new ArrayDeque<>();
      for (Iterator<T> rest = items.iterator(); rest.hasNext() || !started.isEmpty(); ) {
        while (rest.hasNext() && started.size() < 2 * atOnce) {
          T item = rest.next();
          started.add(Map.entry(item, threads.submit(() -> call.apply(item))));
        }
        then.accept(started.element().getKey(), started.remove().getValue().get());
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("Interrupted before every call was answered.");
    } finally {
      threads.shutdownNow();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "roundtrip-call");
    thread.setDaemon(true);
    return thread;
  }
}
