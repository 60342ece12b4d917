package dev.roundtrip.runtime.http;

/** Who sent a request. Events record the name. */
public record Caller(String name, Role role) {
  /** Whoever reaches a server that has no tokens, which listens on loopback alone. */
  public static final Caller LOCAL = new Caller("local", Role.OPERATOR);
}
