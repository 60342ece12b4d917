package dev.roundtrip.tables;

import java.util.List;

/**
 * Something to say about a file, in both languages and without its final full stop. Each text is a
 * {@link java.util.Formatter} pattern. An option in square brackets, such as {@code [sheet NAME]},
 * is named as the {@link Wording reader} would give it.
 */
public record Phrase(String english, String japanese) {
  /** A value may itself be a {@link Remark}. */
  public Remark with(Object... values) {
    return new Remark(this, List.of(values));
  }
}
