package dev.roundtrip.sandbox.rig;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A class of tests that share a sandbox, and each find it without faults. */
public abstract class OnOneSandbox {
  @TempDir protected static Path data;
  @AutoClose public static Rig rig;

  @BeforeAll
  protected static void start() {
    rig = new Rig(data);
  }

  @AfterEach
  protected void clearFaults() {
    rig.reset();
  }
}
