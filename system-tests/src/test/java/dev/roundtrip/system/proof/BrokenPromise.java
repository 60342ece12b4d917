package dev.roundtrip.system.proof;

/** Something that Roundtrip guarantees does not hold. */
final class BrokenPromise extends AssertionError {
  private static final long serialVersionUID = 1;

  BrokenPromise(String message) {
    super(message);
  }

  BrokenPromise(String where, Throwable cause) {
    super(cause.getMessage() + "\n" + where.replace(" > ", "\n  > "), cause);
  }

  static void unless(boolean kept, String otherwise) {
    if (!kept) {
      throw new BrokenPromise(otherwise);
    }
  }
}
