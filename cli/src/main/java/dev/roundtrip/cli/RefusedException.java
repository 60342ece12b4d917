package dev.roundtrip.cli;

import dev.roundtrip.base.BadInputException;
import java.util.List;
import java.util.Optional;

/** A service answered that the request cannot be met. The message is the service's own. */
public final class RefusedException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final int status;

  RefusedException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** Makes a call, and returns the service's reason if it refuses with one of these statuses. */
  public static Optional<String> caught(Runnable call, Integer... statuses) {
    try {
      call.run();
      return Optional.empty();
    } catch (RefusedException e) {
      if (List.of(statuses).contains(e.status)) {
        return Optional.ofNullable(e.getMessage());
      }
      throw e;
    }
  }

  /** The HTTP status, from 400 to 499. */
  public int status() {
    return status;
  }
}
