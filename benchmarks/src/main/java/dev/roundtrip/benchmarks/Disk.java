package dev.roundtrip.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** One instance's {@code state.dir}, and the older copy of it that is kept aside. */
record Disk(Path folder) {
  private static final int DAMAGED_BYTES = 8;

  boolean hasOlderCopy() {
    return Files.exists(aside());
  }

  /** Its server must be frozen, so that this is a snapshot of one moment. */
  void copyAside() throws IOException, InterruptedException {
    Files.createDirectories(folder);
    Process cp =
        new ProcessBuilder("cp", "-a", folder.toString(), aside().toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(cp.getInputStream().readAllBytes(), UTF_8);
    if (cp.waitFor() != 0) {
      throw new IOException(folder + " could not be copied: " + said.strip());
    }
  }

  /** Puts the older copy back. What it replaces is the older copy next time. */
  void swap() throws IOException {
    Path between = Path.of(folder + ".swap");
    Files.move(Files.createDirectories(folder), between);
    Files.move(aside(), folder);
    Files.move(between, aside());
  }

  /** Overwrites, truncates or deletes one of a stopped server's files, and says what it did. */
  String damage(Random random) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Files.createDirectories(folder))) {
      files =
          all.filter(file -> file.getFileName().toString().matches(".*\\.sst|CURRENT|MANIFEST-.*"))
              .filter(file -> file.toFile().length() > DAMAGED_BYTES)
              .sorted()
              .toList();
    }
    if (files.isEmpty()) {
      delete(folder);
      return "lost it whole, since it held no store";
    }
    Path file = files.get(random.nextInt(files.size()));
    String name = folder.relativize(file).toString();
    if (random.nextInt(3) == 0) {
      Files.delete(file);
      return "deleted " + name;
    }
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      long at = random.nextLong(open.length() - DAMAGED_BYTES);
      if (random.nextBoolean()) {
        open.setLength(at);
        return "truncated " + name;
      }
      open.seek(at);
      open.writeLong(random.nextLong());
      return "overwrote part of " + name;
    }
  }

  private Path aside() {
    return Path.of(folder + ".old");
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
