package dev.roundtrip.qa.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Another instance's stream, read only as fast as the caller reads this one. It passes on whole
 * events, so that it can end with an error of its own wherever that stream breaks off.
 */
final class RelayedEvents implements StreamedBody {
  private final HttpClientResponse owner;
  private final Duration patience;
  private final Part brokenOff;
  private Buffer held = Buffer.buffer();
  private CompletableFuture<Part> awaited = new CompletableFuture<>();
  private @Nullable Part ending;

  RelayedEvents(HttpClientResponse owner, Duration patience, Buffer brokenOff) {
    this.owner = owner;
    this.patience = patience;
    this.brokenOff = new Part(brokenOff, true);
    owner
        .pause()
        .handler(this::take)
        .endHandler(end -> end(new Part(Buffer.buffer(), true)))
        .exceptionHandler(lost -> end(this.brokenOff));
  }

  @Override
  public CompletableFuture<Part> next() {
    CompletableFuture<Part> next = new CompletableFuture<>();
    synchronized (this) {
      if (ending != null) {
        return completedFuture(ending);
      }
      awaited = next;
    }
    owner.fetch(1);
    return next.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(
            silent -> {
              abandon();
              return brokenOff;
            });
  }

  @Override
  public void abandon() {
    end(brokenOff);
    var unused = owner.request().reset();
    // A paused connection would not notice that it has been closed.
    owner.resume();
  }

  private synchronized void take(Buffer more) {
    if (ending != null) {
      return;
    }
    int before = held.length();
    held.appendBuffer(more);
    for (int end = held.length(); end > Math.max(1, before); end--) {
      if (held.getByte(end - 1) == '\n' && held.getByte(end - 2) == '\n') {
        Buffer events = held.getBuffer(0, end);
        held = held.getBuffer(end, held.length());
        awaited.complete(new Part(events, false));
        return;
      }
    }
    owner.fetch(1);
  }

  private synchronized void end(Part last) {
    if (ending == null) {
      ending = last;
      awaited.complete(last);
    }
  }
}
