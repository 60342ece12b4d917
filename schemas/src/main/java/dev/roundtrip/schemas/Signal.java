package dev.roundtrip.schemas;

/** What an event means to the steps on either side of the one that wrote it. */
public enum Signal {
  /** The next step may start. */
  DONE,
  /** Both neighbours must give up too. */
  GAVE_UP,
  NOTE
}
