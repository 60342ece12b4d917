package dev.roundtrip.runtime;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.topics.FinishedFormat;

/**
 * The gate before a feature that writes what an older instance would misread. Asking costs one
 * volatile read, from any thread, and a gate that has opened never closes.
 */
public final class Upgrade {
  private final FinishedFormat finished;

  public Upgrade(FinishedFormat finished) {
    this.finished = finished;
  }

  /** Whether every instance reads the format. */
  public boolean finished(int format) {
    return finished.get() >= format;
  }

  /**
   * Refuses a request with 409 until every instance reads the format.
   *
   * @param feature the subject of the refusal, such as "A partial refund"
   */
  public void require(int format, String feature) {
    if (!finished(format)) {
      throw new Problem(
          409,
          "%s has to wait until the upgrade is finished. Nothing was done. Once every instance runs this release, run roundtrip upgrade finish."
              .formatted(feature));
    }
  }
}
