package dev.roundtrip.runtime.kafka;

/** The partition's worker went away before it could answer. Ask its owner again. */
public final class PartitionMovedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public PartitionMovedException() {
    super("the partition has moved", null, false, false);
  }
}
