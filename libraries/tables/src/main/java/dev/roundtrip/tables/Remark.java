package dev.roundtrip.tables;

import java.util.List;
import java.util.Locale;

/** A phrase with its values, which is put into words once its reader is known. */
public record Remark(Phrase phrase, List<Object> values) {
  public String in(Wording wording) {
    return String.format(
        Locale.ROOT,
        wording.patternOf(phrase),
        values.stream()
            .map(value -> value instanceof Remark inner ? inner.in(wording) : value)
            .toArray());
  }
}
