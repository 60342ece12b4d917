package dev.roundtrip.cli;

import java.io.PrintWriter;
import java.time.Duration;

/** A progress bar on a terminal; in a log, a line now and then. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private final String task;
  private final long total;
  private final boolean terminal = Colour.enabled();
  private final long interval = Duration.ofMillis(terminal ? 80 : 5000).toNanos();
  private long drawnAt = System.nanoTime();
  private long done;

  public Progress(PrintWriter err, String task, long total) {
    this.err = err;
    this.task = task;
    this.total = total;
  }

  public void step() {
    done++;
    if (System.nanoTime() - drawnAt < interval) {
      return;
    }
    drawnAt = System.nanoTime();
    int filled = (int) (WIDTH * done / total);
    err.printf(
        terminal ? "\r%s %s%s %s of %s" : "%s %s%s %s of %s%n",
        task,
        "█".repeat(filled),
        "░".repeat(WIDTH - filled),
        Words.number(done),
        Words.number(total));
  }

  @Override
  public void close() {
    if (terminal) {
      err.printf("\r\u001b[K");
    }
  }
}
