package dev.roundtrip.system.providers;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A class of tests that share a sandbox, and each find it without faults. */
abstract class OnOneSandbox {
  @TempDir static Path data;
  @AutoClose static Rig rig;

  @BeforeAll
  static void start() {
    rig = new Rig(data);
  }

  @AfterEach
  void clearFaults() {
    rig.reset();
  }
}
