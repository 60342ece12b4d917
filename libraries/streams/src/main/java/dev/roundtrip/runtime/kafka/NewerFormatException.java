package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Formats;

/** A later release stored this value, so only such a release may act on it. */
public final class NewerFormatException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NewerFormatException(String table, int format) {
    super(Formats.tooNew("A value in the table " + table, format));
  }
}
