package dev.roundtrip.schemas;

/**
 * A record may well be valid, but its schema cannot be had now, or it takes a newer release to
 * understand it. Wait; never skip the record.
 */
public final class UnknownSchemaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnknownSchemaException(int id, String why) {
    super("schema " + id + " " + why);
  }
}
