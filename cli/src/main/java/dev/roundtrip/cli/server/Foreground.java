package dev.roundtrip.cli.server;

import dev.roundtrip.cli.ExitStatus;

/** Keeps a server running until the process is told to stop. */
public final class Foreground {
  private Foreground() {}

  /** Never returns normally: on SIGINT or SIGTERM it runs {@code stop}, and the JVM ends. */
  public static int untilStopped(Runnable stop) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "stopping"));
    Thread.currentThread().join();
    return ExitStatus.FINE;
  }
}
