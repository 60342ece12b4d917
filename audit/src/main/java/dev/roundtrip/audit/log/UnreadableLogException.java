package dev.roundtrip.audit.log;

/** Kafka did not answer, or holds no shop. The message says which, and what to try. */
public final class UnreadableLogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreadableLogException(String message) {
    super(message);
  }
}
