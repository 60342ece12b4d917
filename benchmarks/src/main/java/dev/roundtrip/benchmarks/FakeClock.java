package dev.roundtrip.benchmarks;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A wall clock that can be stepped, for one process on Linux. Its file holds how far off it is. */
public record FakeClock(Path file) {
  private static final String NEEDS =
      "Clock steps need Linux and gcc. Install gcc, or leave clock out of --kinds.";

  /** Sets the clock right, and gives the environment of a process that follows it. */
  public Map<String, String> environment() throws IOException, InterruptedException {
    set(Duration.ZERO);
    return Map.of(
        "LD_PRELOAD", library().toString(), "FAKE_CLOCK_FILE", file.toAbsolutePath().toString());
  }

  /** Writes in place, because the process has the file mapped into its memory. */
  public void set(Duration offset) throws IOException {
    ByteBuffer seconds = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
    Files.write(file, seconds.putLong(offset.toSeconds()).array(), CREATE, WRITE);
  }

  private Path library() throws InterruptedException {
    Path library = file.toAbsolutePath().resolveSibling("fake-clock.so");
    if (!Files.exists(library)) {
      compile(library);
    }
    return library;
  }

  private static void compile(Path library) throws InterruptedException {
    try (InputStream source = requireNonNull(FakeClock.class.getResourceAsStream("fake-clock.c"))) {
      Process gcc =
          new ProcessBuilder(
                  "gcc", "-shared", "-fPIC", "-xc", "-", "-ldl", "-o", library.toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try (OutputStream input = gcc.getOutputStream()) {
        source.transferTo(input);
      }
      if (gcc.waitFor() != 0) {
        throw new BadInputException(NEEDS);
      }
    } catch (IOException noCompiler) {
      throw new BadInputException(NEEDS);
    }
  }
}
