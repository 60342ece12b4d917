package dev.roundtrip.cli.demo;

import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.runtime.Settings;
import java.util.Map;

/**
 * Starts and stops a throwaway {@code dev}, with none of the user's settings. {@code ./roundtrip}
 * runs it once for each build, so that the JVM can archive the classes that a start loads.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    TemporaryDev.start(Settings.of(Map.of())).close();
    Roundtrip.main(new String[] {"dev", "--help"});
  }
}
