package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.rules.Run;

/** Names a step's work on an order's checkout, or on one of its parts. */
record RunId(String orderId, int number) {
  /** No order id has a control character. */
  private static final char SEPARATOR = '\u001f';

  static RunId of(Run run) {
    return new RunId(run.progress().orderId(), run.number());
  }

  static RunId parse(String key) {
    int at = key.indexOf(SEPARATOR);
    return at < 0
        ? new RunId(key, Run.CHECKOUT)
        : new RunId(key.substring(0, at), Integer.parseInt(key.substring(at + 1)));
  }

  /** As it is stored among the open work. The checkout's is the order id. */
  String key() {
    return number == Run.CHECKOUT ? orderId : orderId + SEPARATOR + number;
  }
}
