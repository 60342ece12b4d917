package dev.roundtrip.cli;

import java.util.regex.Pattern;

/** Text on its way to a terminal. */
public final class Terminal {
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

  private Terminal() {}

  /** Spells out whatever could move the cursor or reorder the line. JSON stays valid. */
  public static String safe(String text) {
    return CONTROLS
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }
}
