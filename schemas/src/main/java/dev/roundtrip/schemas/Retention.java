package dev.roundtrip.schemas;

/** How long a topic keeps its records. */
public enum Retention {
  /** The audit trail. Such a topic holds no personal data. */
  FOREVER,
  /** The newest record of each key, for ever. */
  LATEST,
  /** The newest record of each key; what it replaced leaves the disk within days. */
  ERASABLE,
  /** A few days. */
  BRIEF
}
