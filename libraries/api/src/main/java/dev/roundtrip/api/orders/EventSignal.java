package dev.roundtrip.api.orders;

/** What an event means to the steps on either side, as the routes say it. */
public enum EventSignal {
  DONE,
  GAVE_UP,
  NOTE
}
