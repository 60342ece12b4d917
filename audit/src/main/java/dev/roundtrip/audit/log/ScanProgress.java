package dev.roundtrip.audit.log;

/** Hears how far a long job has come. */
@FunctionalInterface
public interface ScanProgress {
  ScanProgress NONE = (stage, done, total) -> {};

  void report(String stage, long done, long total);
}
