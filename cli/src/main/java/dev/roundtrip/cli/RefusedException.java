package dev.roundtrip.cli;

import dev.roundtrip.runtime.BadInputException;

/** A service answered that the request cannot be met. The message is the service's own. */
public final class RefusedException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final int status;

  RefusedException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The HTTP status, from 400 to 499. */
  public int status() {
    return status;
  }
}
