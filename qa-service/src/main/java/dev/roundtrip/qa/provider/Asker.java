package dev.roundtrip.qa.provider;

/** For whom a call is made, which decides its turn and its share of the budget. */
public enum Asker {
  /** The shop's own questions, and its quick replies. */
  SHOP,
  /** A question that a visitor has typed. */
  VISITOR,
  /** Its client repeats calls itself, and may ask for a long answer. */
  PROGRAM
}
