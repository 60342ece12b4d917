package dev.roundtrip.cli;

/** A service or Kafka did not answer. The message says which, and what to try. */
public final class UnreachableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreachableException(String message) {
    super(message);
  }
}
