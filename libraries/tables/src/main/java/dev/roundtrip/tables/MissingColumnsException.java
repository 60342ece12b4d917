package dev.roundtrip.tables;

import dev.roundtrip.base.BadInputException;

/** The file can be read, but no row of it names the columns wanted. */
public final class MissingColumnsException extends BadInputException {
  private static final long serialVersionUID = 1L;

  MissingColumnsException(String message) {
    super(message);
  }
}
