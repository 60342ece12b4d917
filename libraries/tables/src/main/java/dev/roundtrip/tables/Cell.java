package dev.roundtrip.tables;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One value of a row.
 *
 * @param number present if the format itself says that the value is a number, as JSON and .xlsx do
 */
record Cell(String text, @Nullable BigDecimal number) {
  static final Cell EMPTY = new Cell("", null);

  private static final int MAX_SCALE = 400;

  static Cell of(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start))) {
      start++;
    }
    while (start < end && isPadding(text.charAt(end - 1))) {
      end--;
    }
    return new Cell(text.substring(start, end), null);
  }

  static Cell of(BigDecimal number) {
    // Written out, 1e999999999 would fill the heap.
    return Math.abs((long) number.scale()) > MAX_SCALE
        ? of(number.toString())
        : new Cell(number.stripTrailingZeros().toPlainString(), number);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  private static boolean isPadding(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\0';
  }
}
