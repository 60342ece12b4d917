package dev.roundtrip.runtime.http;

/** What a token may do. Each has a setting: {@code auth.storefront} and so on. */
public enum Role {
  STOREFRONT,
  OPERATOR,
  AUDITOR,
  /** Looks after quick replies, product facts and the AI budget. */
  EDITOR,
  /** Helps buyers: finds, cancels, refunds and changes orders, and records payments. */
  SUPPORT,
  /** Packs, prints, dispatches, counts, and receives returns. */
  WAREHOUSE,
  /** A program that calls the model through {@code /ai/v1}. */
  MODEL
}
