package dev.roundtrip.audit.log;

/** Hears how far a long job has come. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (stage, done, total) -> {};

  void report(String stage, long done, long total);
}
