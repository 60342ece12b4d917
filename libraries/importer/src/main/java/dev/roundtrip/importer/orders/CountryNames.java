package dev.roundtrip.importer.orders;

import dev.roundtrip.base.Countries;
import dev.roundtrip.tables.Column;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Countries by their codes, or their English or Japanese names. */
final class CountryNames {

  private static final Map<String, String> BY_NAME = new ConcurrentHashMap<>();

  private CountryNames() {}

  /** The ISO 3166 two-letter code. */
  static Optional<String> codeOf(String country) {
    if (Countries.CODES.contains(country)) {
      return Optional.of(country);
    }
    if (BY_NAME.isEmpty()) {
      learnNames();
    }
    return Optional.ofNullable(BY_NAME.get(Column.key(country)));
  }

  /** Not done at the start, since loading the names takes longer than reading most files. */
  private static void learnNames() {
    for (String code : Countries.CODES) {
      Locale country = new Locale.Builder().setRegion(code).build();
      Stream.of(
              code,
              code.equals(Countries.KOSOVO) ? "XKX" : country.getISO3Country(),
              country.getDisplayCountry(Locale.ENGLISH),
              country.getDisplayCountry(Locale.JAPANESE))
          .forEach(name -> BY_NAME.put(Column.key(name), code));
    }
    BY_NAME.putAll(Map.of("uk", "GB", "eire", "IE"));
  }
}
