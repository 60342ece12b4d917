package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Parallel;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * Derives applications' state from the record, and writes it where they will find it: in their
 * changelogs and their groups' offsets. It publishes no event and calls no provider. This one path
 * serves a lost changelog, a restore and a change of partitions.
 *
 * <p>The record is the event topics, {@code order-details}, {@code stock}, {@code memos}, {@code
 * order-notices} and qa's topics. Each record must be on the partition that its key picks and have
 * its first timestamp, and the records of one key must be in their order. Offsets and the number of
 * partitions may have changed. The changelogs and groups need not exist.
 */
public final class Rebuild {
  /** Hears how far a rebuild has come, on one thread at a time. */
  @FunctionalInterface
  public interface Progress {
    /** {@code stage} is a word or two for a progress bar. */
    void show(String stage, long done, long total);
  }

  /**
   * One application that can start again.
   *
   * @param entries how many keys its state has
   * @param warnings what the record could not give back, in sentences for the operator
   */
  public record Rebuilt(String application, long entries, List<String> warnings) {}

  /**
   * A table whose derived entries are not those that its application has stored.
   *
   * @param example the key of one of them
   */
  public record Difference(String application, String table, long entries, String example) {
    public String sentence() {
      return "%d entries of the table %s of %s are not what the record gives, such as %s."
          .formatted(entries, table, application, example);
    }
  }

  private interface Job<T> {
    T run(ApplicationRebuild application, LongConsumer recordsRead);
  }

  /** So many applications' caches fit a heap of 512 MB. */
  private static final int MAX_AT_ONCE = 3;

  private Rebuild() {}

  /** Those that refuse to start, because their changelog is gone or its rebuild was cut short. */
  public static List<Application> needed(Kafka kafka, List<Application> applications) {
    return applications.stream()
        .filter(each -> new ApplicationRebuild(kafka, each).lostItsState())
        .toList();
  }

  /**
   * Replaces whatever state the applications have. Others may run meanwhile. If it is interrupted,
   * those that it has begun to write refuse to start, and it can be run again.
   *
   * @param scratch a folder with room for the state, which is left as it was found
   * @throws dev.roundtrip.base.BadInputException before anything is written, if one of them is
   *     running
   */
  public static List<Rebuilt> run(
      Kafka kafka, List<Application> applications, Path scratch, Progress progress) {
    List<ApplicationRebuild> all =
        applications.stream().map(each -> new ApplicationRebuild(kafka, each)).toList();
    all.forEach(ApplicationRebuild::requireStopped);
    return forEach(all, "Rebuilding", progress, (each, read) -> each.run(scratch, read));
  }

  /**
   * Derives the state of those that have one, and compares it with their changelogs. It changes
   * nothing, and they may be running, but work that is under way shows as a difference.
   */
  public static List<Difference> compare(
      Kafka kafka, List<Application> applications, Path scratch, Progress progress) {
    List<ApplicationRebuild> all =
        applications.stream()
            .map(each -> new ApplicationRebuild(kafka, each))
            .filter(ApplicationRebuild::hasChangelog)
            .toList();
    return forEach(all, "Comparing", progress, (each, read) -> each.compare(scratch, read)).stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Returns or throws only once every job has ended. */
  private static <T> List<T> forEach(
      List<ApplicationRebuild> all, String stage, Progress progress, Job<T> job) {
    long total = all.stream().mapToLong(ApplicationRebuild::size).sum();
    AtomicLong done = new AtomicLong();
    LongConsumer recordsRead =
        more -> {
          synchronized (done) {
            progress.show(stage, Math.min(total, done.addAndGet(more)), total);
          }
        };
    return Parallel.map(all, MAX_AT_ONCE, each -> job.run(each, recordsRead));
  }
}
