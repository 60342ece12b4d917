package dev.roundtrip.cli;

import java.io.PrintWriter;

/** Text on its way to a terminal. */
public final class Terminal {
  private Terminal() {}

  /** Spells out whatever could move the cursor or reorder the line. JSON stays valid. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder();
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      if (controls(text.charAt(at))) {
        safe.append(text, copied, at).append("\\u%04x".formatted((int) text.charAt(at)));
        copied = at + 1;
      }
    }
    return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
  }

  /** Control characters, line and paragraph separators, and changes of direction. */
  private static boolean controls(char character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }

  /** As {@code println} without its flush, which a long list cannot afford for every line. */
  public static void addLine(PrintWriter out, String line) {
    out.append(line).append(System.lineSeparator());
  }
}
