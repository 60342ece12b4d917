package dev.roundtrip.runtime.kafka;

/**
 * What a {@link Worker} is to a running stage, this is to a rebuild: it fills one partition's
 * tables from the record. Its {@link Derivation} lists what it reads. Every call comes on one
 * thread.
 *
 * <p>It must leave tables that a worker can start on. Work that was open must come back as "look at
 * the provider first", because the record does not say whether a call was made.
 */
public interface Deriver {
  /** Called once, when every record has been folded. It may still write to its tables. */
  default void folded() {}

  /**
   * False if no input with this key can be {@link Derivation#resumes unanswered}, which saves
   * decoding them.
   */
  default boolean mayOweAnswer(String key) {
    return true;
  }
}
