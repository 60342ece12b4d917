package dev.roundtrip.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.cli.UnreachableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** One {@code roundtrip} server as a real process. Each of its lives has a log of its own. */
final class Server {
  private static final Duration MAX_START = Duration.ofMinutes(3);
  private static final long BETWEEN_LOOKS_MS = 50;
  private static final String READY = " is ready at ";

  private final String name;
  private final ProcessBuilder command;
  private final Path folder;
  private int life = 1;
  private Process process;

  Server(String name, ProcessBuilder command, Path folder) throws IOException {
    this.name = name;
    this.command = command.redirectErrorStream(true);
    this.folder = folder;
    this.process = start();
  }

  private Process start() throws IOException {
    return command.redirectOutput(log().toFile()).start();
  }

  Path log() {
    return folder.resolve(name + "-" + life + ".log");
  }

  String name() {
    return name;
  }

  /** Whether it has said, in this life, that it is ready. */
  boolean ready() throws IOException {
    requireAlive();
    return new String(Files.readAllBytes(log()), UTF_8).contains(READY);
  }

  private void requireAlive() {
    if (!process.isAlive()) {
      throw new UnreachableException(
          "%s ended by itself, with status %d. See %s."
              .formatted(name, process.exitValue(), log()));
    }
  }

  void awaitReady() throws IOException, InterruptedException {
    Instant givesUp = Instant.now().plus(MAX_START);
    while (!ready()) {
      if (Instant.now().isAfter(givesUp)) {
        throw new UnreachableException("%s did not become ready. See %s.".formatted(name, log()));
      }
      Thread.sleep(BETWEEN_LOOKS_MS);
    }
  }

  /** SIGKILL. */
  synchronized void kill() {
    process.destroyForcibly().onExit().join();
  }

  synchronized void killAndRestart() throws IOException {
    kill();
    life++;
    process = start();
  }

  long residentMegabytes() throws IOException {
    requireAlive();
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
    return Long.parseLong(new String(ps.getInputStream().readAllBytes(), UTF_8).strip()) / 1024;
  }
}
