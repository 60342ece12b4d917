package dev.roundtrip.importer.orders;

import java.util.Map;

/** Puts back the leading zeros that a spreadsheet drops from a postal code. */
final class PostalCodes {
  private record Shape(int digits, int mostZeros) {}

  private static final Shape FIVE_DIGITS = new Shape(5, 1);
  private static final Map<String, Shape> SHAPES =
      Map.of(
          "JP",
          new Shape(7, 2),
          "US",
          new Shape(5, 2),
          "PR",
          new Shape(5, 2),
          "FI",
          new Shape(5, 2),
          "IT",
          new Shape(5, 3),
          "DE",
          FIVE_DIGITS,
          "ES",
          FIVE_DIGITS,
          "FR",
          FIVE_DIGITS,
          "KR",
          FIVE_DIGITS,
          "MX",
          FIVE_DIGITS);

  private PostalCodes() {}

  static String restored(String code, String country) {
    Shape shape = SHAPES.get(country);
    if (shape == null || !code.matches("[0-9]+")) {
      return code;
    }
    int lost = shape.digits() - code.length();
    return lost > 0 && lost <= shape.mostZeros() ? "0".repeat(lost) + code : code;
  }
}
