package dev.roundtrip.qa.answers;

/** Where an answer came from. */
public enum Source {
  /** This question made the call. */
  MODEL,
  /** It waited for an identical question's call. */
  SHARED,
  /** An identical question was answered a moment ago. */
  CACHE,
  /** The day's budget is spent. */
  FALLBACK
}
