package dev.roundtrip.runtime.step.rules;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A look for facts that has yet to be answered.
 *
 * @param askedAt an answer to an earlier call may be older than the news
 * @param check absent unless the order service waits for the answer
 */
public record Review(Instant askedAt, @Nullable Check check) {
  /**
   * The order service asks whether a parcel is still here.
   *
   * @param request the sequence of its latest event that asks
   * @param deadline when it is told that the carrier cannot be read
   */
  public record Check(int request, Instant deadline) {}

  /** The review that is wanted now, in place of any that was wanted before. */
  static Review renewing(@Nullable Review open, Instant now) {
    return new Review(now, open == null ? null : open.check);
  }
}
