package dev.roundtrip.runtime.remote;

import java.util.Locale;

/** Where one key stands at an endpoint. Every route answers with it. */
public enum KeyState {
  /** The endpoint has not heard of the key. */
  NONE,
  PENDING,
  DONE,
  /** It never took effect, and never will. */
  REFUSED,
  UNDOING,
  UNDONE,
  /** It is done, and can no longer be undone. */
  IRREVERSIBLE;

  /** As an endpoint spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
