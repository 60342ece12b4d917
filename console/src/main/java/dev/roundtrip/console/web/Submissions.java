package dev.roundtrip.console.web;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.base.Texts;
import dev.roundtrip.runtime.http.Reply;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Makes a double click act once. Each showing of a page gives its forms a new id, and a form that
 * comes again with the same id and content gets the first one's answer.
 */
final class Submissions {
  private static final Duration MEMORY = Duration.ofSeconds(30);

  private record Outcome(Reply reply, Optional<Carried> carried) {
    int size() {
      return carried.map(Carried::size).orElse(1000)
          + (reply.body() instanceof byte[] page ? page.length : 0);
    }
  }

  private final AsyncCache<String, Outcome> recent =
      Caffeine.newBuilder()
          .expireAfterWrite(MEMORY)
          .maximumWeight(Carried.MAX_CHARACTERS)
          .weigher((String key, Outcome outcome) -> outcome.size())
          .buildAsync();

  /** Blocks while the first of the two is being answered. */
  Reply once(Visit visit, Supplier<Reply> action) {
    if (visit.input().raw("submission").isEmpty()) {
      return action.get();
    }
    CompletableFuture<Outcome> own = new CompletableFuture<>();
    CompletableFuture<Outcome> first = recent.asMap().putIfAbsent(keyOf(visit), own);
    if (first == null) {
      return own.completeAsync(() -> new Outcome(action.get(), visit.left()), Runnable::run)
          .join()
          .reply();
    }
    Outcome outcome = first.join();
    outcome.carried().ifPresent(visit::leave);
    return outcome.reply();
  }

  private static String keyOf(Visit visit) {
    RoutingContext context = visit.context();
    // The script sends what other forms hold with the first click only.
    var fields = Carried.noFields().addAll(context.request().formAttributes()).remove(Visit.KEPT);
    return Texts.digest(
        List.of(
                context.session().id(),
                context.normalizedPath(),
                fields.entries(),
                visit.upload().map(file -> Arrays.hashCode(file.getBytes())))
            .toString());
  }
}
