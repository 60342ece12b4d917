package dev.roundtrip.base;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The countries that a parcel can go to, by their two-letter codes. */
public final class Countries {
  /** Kosovo has no ISO 3166 code. Carriers and payment providers use this one. */
  public static final String KOSOVO = "XK";

  public static final Set<String> CODES =
      Stream.concat(Stream.of(Locale.getISOCountries()), Stream.of(KOSOVO))
          .collect(Collectors.toUnmodifiableSet());

  /** Where there are none, or most addresses do without. In doubt, the carrier is left to judge. */
  private static final Set<String> WITHOUT_POSTAL_CODES =
      Set.of(
          ("AE AG AO AQ AW BF BI BJ BO BQ BS BV BW BZ CD CF CG CI CK CM CW DJ DM ER FJ GA GD GH GM GQ GY "
                  + "HK IE JM KI KM KN KP LC LY ML MO MR MS MW NR NU PA QA RW SB SC SL SO SR SS ST SX SY TD TF "
                  + "TG TK TL TO TT TV TZ UG VU YE ZW")
              .split(" "));

  private Countries() {}

  public static boolean needsPostalCode(String code) {
    return !WITHOUT_POSTAL_CODES.contains(code);
  }
}
