package dev.roundtrip.api;

import dev.roundtrip.base.BadInputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A service answered that the request cannot be met. The message is the service's own. */
public final class RefusedException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final @Nullable String field;

  RefusedException(int status, String message, @Nullable String field) {
    super(message);
    this.status = status;
    this.field = field;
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

  /** The path of the field that was refused, such as {@code lines[0].sku}. */
  public Optional<String> field() {
    return Optional.ofNullable(field);
  }

  /** The HTTP status, from 400 to 499. */
  public int status() {
    return status;
  }
}
