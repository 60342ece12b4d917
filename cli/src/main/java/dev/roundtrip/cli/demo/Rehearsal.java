package dev.roundtrip.cli.demo;

import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Roundtrip;
import java.util.Locale;
import java.util.Map;

/**
 * Starts and stops a throwaway {@code dev}, with none of the user's settings. {@code ./roundtrip}
 * runs it once for each build, so that the JVM can archive the classes that a start loads.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    try {
      TemporaryDev.start(Settings.of(Map.of())).close();
    } finally {
      // It loads the command line's classes, and exits whatever threads a failed start has left.
      Roundtrip.main(new String[] {"dev", "--help"});
    }
  }
}
