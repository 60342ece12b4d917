package dev.roundtrip.cli;

/** What the process's exit status means. */
public final class ExitStatus {
  public static final int FINE = 0;
  public static final int FAULT_FOUND = 1;
  public static final int BAD_INPUT = 2;

  /** Something could not be reached, or the result cannot be proved. */
  public static final int UNPROVED = 3;

  private ExitStatus() {}
}
