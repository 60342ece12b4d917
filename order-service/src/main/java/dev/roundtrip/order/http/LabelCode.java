package dev.roundtrip.order.http;

import dev.roundtrip.runtime.http.Problem;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a request says of a label. It is never erased, so it must be a code and not free text. */
enum LabelCode {
  CARRIER(
      "carrier",
      "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} \u3000._&+'()・-]{0,39}",
      "a name of up to 40 characters, such as Japan Post"),
  SERVICE(
      "service",
      "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._&+:-]{0,63}",
      "a name of up to 64 characters, such as USPS:GroundAdvantage"),
  TRACKING_CODE(
      "trackingCode",
      "[A-Za-z0-9][A-Za-z0-9 ._-]{0,63}",
      "up to 64 letters, digits, spaces, dots, hyphens and underscores, such as 1234-5678-9012");

  private final String field;
  private final Pattern pattern;
  private final String wanted;

  LabelCode(String field, String pattern, String wanted) {
    this.field = field;
    this.pattern = Pattern.compile(pattern);
    this.wanted = wanted;
  }

  void check(@Nullable String given) {
    if (given != null && !pattern.matcher(given).matches()) {
      throw Problem.invalid(
          field, "must be " + wanted + ". It is kept for ever, so it cannot be free text");
    }
  }
}
