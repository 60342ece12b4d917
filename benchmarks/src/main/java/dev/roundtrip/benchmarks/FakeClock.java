package dev.roundtrip.benchmarks;

import dev.roundtrip.base.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One server's wall clock, which libfaketime sets off by what a file says. */
record FakeClock(Path file) {
  /** Where Debian's package puts the library for programs with threads. */
  static Path library() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
      return folders
          .map(folder -> folder.resolve("faketime/libfaketimeMT.so.1"))
          .filter(Files::exists)
          .findFirst()
          .orElseThrow(
              () ->
                  new BadInputException(
                      "Clock steps need libfaketime. Run apt-get install faketime, or leave clock out of --kinds."));
    }
  }

  /** Sets the clock right, and gives the environment of a process that follows it. */
  Map<String, String> environment() throws IOException {
    set(Duration.ZERO);
    return Map.of(
        "LD_PRELOAD",
        library().toString(),
        "FAKETIME_TIMESTAMP_FILE",
        file.toAbsolutePath().toString(),
        "FAKETIME_CACHE_DURATION",
        "1",
        "DONT_FAKE_MONOTONIC",
        "1",
        // With this fix on, the JVM's timed waits return at once. On ARM they do anyway.
        "FAKETIME_FORCE_MONOTONIC_FIX",
        "0",
        "NO_FAKE_STAT",
        "1");
  }

  void set(Duration offset) throws IOException {
    Path next = Path.of(file + ".next");
    Files.writeString(next, String.format(Locale.ROOT, "%+d%n", offset.toSeconds()));
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** The library leaves these behind a killed process, and fails in the next with the same id. */
  static void tidyAfter(long pid) throws IOException {
    Files.deleteIfExists(Path.of("/dev/shm/faketime_shm_" + pid));
    Files.deleteIfExists(Path.of("/dev/shm/sem.faketime_sem_" + pid));
  }
}
