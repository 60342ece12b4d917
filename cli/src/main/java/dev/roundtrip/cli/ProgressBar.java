package dev.roundtrip.cli;

import java.io.PrintWriter;
import java.time.Duration;

/**
 * Shows how far a long job has come. A short one shows nothing, and a log gets a few plain lines.
 */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintWriter err;

  @SuppressWarnings("SystemConsoleNull") // It is null off a terminal on Java 17, 21 and 25.
  private final boolean terminal = System.console() != null;

  private final Duration interval = terminal ? Duration.ofMillis(200) : Duration.ofSeconds(5);
  private long shownAt = System.nanoTime();
  private boolean drawn;

  public ProgressBar(PrintWriter err) {
    this.err = err;
  }

  public void show(String stage, long done, long total) {
    if (total == 0 || System.nanoTime() - shownAt < interval.toNanos()) {
      return;
    }
    shownAt = System.nanoTime();
    int filled = (int) (WIDTH * done / total);
    String line =
        "%-16s [%s%s] %3d%%"
            .formatted(stage, "#".repeat(filled), "-".repeat(WIDTH - filled), 100 * done / total);
    err.print(terminal ? CLEAR_LINE + line : line + System.lineSeparator());
    err.flush();
    drawn = terminal;
  }

  /** Makes room for other output. */
  public void clear() {
    if (drawn) {
      err.print(CLEAR_LINE);
      err.flush();
      drawn = false;
    }
  }

  @Override
  public void close() {
    clear();
  }
}
