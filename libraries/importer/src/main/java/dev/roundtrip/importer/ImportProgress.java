package dev.roundtrip.importer;

/** Hears how far an import has come, on the thread that runs it. */
@FunctionalInterface
public interface ImportProgress {
  void show(String stage, long done, long total);

  /** Begins a stage, and returns what to run after each of its items. */
  default Runnable begin(String stage, long total) {
    long[] done = {0};
    return () -> show(stage, ++done[0], total);
  }
}
