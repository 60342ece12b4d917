package dev.roundtrip.base;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Spreads a few long jobs over the machine's cores. */
public final class Parallel {
  private Parallel() {}

  /** The results in the items' order. It returns or throws only once every job has ended. */
  public static <T, R> List<R> map(List<T> items, int maxThreads, Function<T, R> job) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            Math.min(maxThreads, Runtime.getRuntime().availableProcessors()));
    try {
      List<CompletableFuture<R>> jobs =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> job.apply(item), threads))
              .toList();
      CompletableFuture.allOf(jobs.toArray(CompletableFuture[]::new)).join();
      return jobs.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }
}
