package dev.roundtrip.runtime.kafka;

import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.util.List;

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

  private Rebuild() {}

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
    if (!applications.isEmpty()) {
      throw new UnsupportedOperationException("only the contract of a rebuild is declared so far");
    }
    return List.of();
  }
}
