package dev.roundtrip.schemas;

/** Bytes that no release could have written. The message never quotes them. */
public final class CorruptRecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CorruptRecordException(String why) {
    super(why);
  }
}
