package dev.roundtrip.sandbox;

import dev.roundtrip.runtime.http.Reply;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Sends the ledger from a thread of its own, no faster than the caller reads it. */
final class LedgerDownload extends OutputStream {
  private static final int CHUNK_BYTES = 128 * 1024;

  private final HttpServerResponse response;

  private LedgerDownload(HttpServerResponse response) {
    this.response = response;
  }

  /** Completes once the response has ended, so the reply that it gives is never sent. */
  static CompletionStage<Reply> send(Ledger ledger, HttpServerResponse response) {
    response.setChunked(true).putHeader("Content-Type", "application/json");
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            ledger.writeTo(new BufferedOutputStream(new LedgerDownload(response), CHUNK_BYTES));
            response.end().await();
          } catch (Exception cutShort) {
            // Half a ledger must not look like a whole one.
            response.reset();
          }
          return Reply.ok("");
        },
        task -> new Thread(task, "sandbox-ledger").start());
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    response.write(Buffer.buffer(length).appendBytes(bytes, from, length)).await();
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }
}
