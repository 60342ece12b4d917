package dev.roundtrip.cli;

import picocli.CommandLine.Help.Ansi;

/** Emphasis, on a terminal only. It never carries a meaning that the words lack. */
public enum Colour {
  PLAIN(0),
  BOLD(1),
  FAINT(2),
  RED(31),
  GREEN(32),
  YELLOW(33),
  MAGENTA(35);

  private final int code;

  Colour(int code) {
    this.code = code;
  }

  static boolean enabled() {
    return Ansi.AUTO.enabled();
  }

  /** The text, made {@linkplain Terminal#safe safe} and then coloured. */
  public String paint(String text) {
    String safe = Terminal.safe(text);
    return this != PLAIN && enabled() ? "\u001b[" + code + "m" + safe + "\u001b[0m" : safe;
  }
}
