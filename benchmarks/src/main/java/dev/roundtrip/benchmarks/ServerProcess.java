package dev.roundtrip.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.UnreachableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** One {@code roundtrip} server as a real process. Each of its lives has a log of its own. */
final class ServerProcess {
  private static final Duration MAX_START = Duration.ofMinutes(3);
  private static final Duration MAX_STOP = Duration.ofMinutes(2);
  private static final Duration MAX_COMMAND = Duration.ofHours(1);
  private static final long BETWEEN_LOOKS_MS = 50;
  private static final String READY = " is ready at ";

  private final String name;
  private final ProcessBuilder command;
  private final Path folder;
  private int life = 1;
  private Process process;
  private boolean stopped;
  private boolean retired;

  ServerProcess(String name, ProcessBuilder command, Path folder) throws IOException {
    this.name = name;
    this.command = command.redirectErrorStream(true);
    this.folder = folder;
    this.process = launch();
  }

  private Process launch() throws IOException {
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

  /** Fails if it has ended although nobody stopped it. */
  synchronized void requireAlive() {
    if (!stopped && !process.isAlive()) {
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

  /** For a command that ends by itself. */
  void awaitSuccess() throws InterruptedException {
    if (!stopping().waitFor(MAX_COMMAND.toSeconds(), TimeUnit.SECONDS)
        || process.exitValue() != 0) {
      throw new UnreachableException("%s did not succeed. See %s.".formatted(name, log()));
    }
  }

  /** SIGKILL. */
  void kill() {
    stopping().destroyForcibly().onExit().join();
  }

  /** SIGTERM, which it must obey. */
  void terminate() throws InterruptedException {
    Process running = stopping();
    running.destroy();
    if (!running.waitFor(MAX_STOP.toSeconds(), TimeUnit.SECONDS)) {
      throw new UnreachableException("%s did not stop on SIGTERM. See %s.".formatted(name, log()));
    }
  }

  private synchronized Process stopping() {
    requireAlive();
    stopped = true;
    return process;
  }

  /** SIGSTOP. */
  void freeze() throws IOException, InterruptedException {
    signal("STOP");
  }

  void thaw() throws IOException, InterruptedException {
    signal("CONT");
  }

  private void signal(String signal) throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid()).start().waitFor() != 0) {
      requireAlive();
      throw new IOException(name + " could not be sent SIG" + signal);
    }
  }

  /** Begins its next life, and does not wait until it is ready. */
  synchronized void restart() throws IOException {
    if (!retired) {
      life++;
      process = launch();
      stopped = false;
    }
  }

  /** Kills it for good. */
  synchronized void retire() {
    retired = true;
    stopped = true;
    kill();
  }

  synchronized long pid() {
    return process.pid();
  }

  long residentMegabytes() throws IOException {
    requireAlive();
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
    return Long.parseLong(new String(ps.getInputStream().readAllBytes(), UTF_8).strip()) / 1024;
  }
}
