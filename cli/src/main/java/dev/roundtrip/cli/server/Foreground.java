package dev.roundtrip.cli.server;

import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.logs.FatalErrors;
import dev.roundtrip.logs.Logs;
import java.nio.file.Path;

/** Keeps a server running until the process is told to stop. */
public final class Foreground {
  private Foreground() {}

  /** Never returns normally: on SIGINT or SIGTERM it runs {@code stop}, and the JVM ends. */
  public static int untilStopped(Runnable stop) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "stopping"));
    Thread.currentThread().join();
    return ExitStatus.FINE;
  }

  /** Keeps the log in the data folder, and says why if a full disk or Kafka ends the process. */
  static void logIn(Path folder) {
    Path log = folder.resolve("roundtrip.log");
    Logs.keepIn(log);
    FatalErrors.exitWhenFull(folder);
    EmbeddedBroker.insteadOfHalting(
        () ->
            FatalErrors.exit(
                "Kafka cannot go on, so Roundtrip stops. The cause is at the end of " + log + "."));
  }
}
