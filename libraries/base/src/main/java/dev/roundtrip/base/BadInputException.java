package dev.roundtrip.base;

/** Something that the user gave cannot be used. The message says what, and what would work. */
public class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }
}
