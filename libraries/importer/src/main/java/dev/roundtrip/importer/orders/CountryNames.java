package dev.roundtrip.importer.orders;

import dev.roundtrip.base.Countries;
import dev.roundtrip.tables.Column;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Countries by their codes, and by the names that people use. */
final class CountryNames {
  /** What the JDK's names lack. "Congo" and "Virgin Islands" are left out: each names two. */
  private static final String OTHER_NAMES =
      """
      AE UAE|Emirates|ドバイ
      BA Bosnia
      BN Brunei Darussalam
      BO Bolivia, Plurinational State of
      CD Democratic Republic of the Congo|Congo, Democratic Republic of the|DR Congo|DRC|コンゴ民主共和国
      CG Republic of the Congo|Congo, Republic of the|コンゴ共和国
      CI Ivory Coast
      CN People's Republic of China|PRC|Mainland China|China Mainland|中華人民共和国
      CV Cabo Verde|Cape Verde
      CZ Czech Republic|Czechia|チェコ共和国
      FM Federated States of Micronesia|Micronesia, Federated States of
      GB UK|Great Britain|Britain|England|Scotland|Wales|Northern Ireland|英国\
      |United Kingdom of Great Britain and Northern Ireland
      HK Hong Kong|Hong Kong SAR|Hong Kong, China|香港
      IE Eire|Republic of Ireland|Ireland, Republic of
      IR Iran, Islamic Republic of
      JP Nippon|日本国
      KP Korea, North|Korea, Democratic People's Republic of|北朝鮮
      KR Korea|Republic of Korea|Korea, Republic of|Korea, South|韓国|大韓民国
      LA Lao People's Democratic Republic|Lao PDR
      MD Republic of Moldova|Moldova, Republic of
      MK Macedonia|North Macedonia
      MM Myanmar|Burma|ミャンマー
      MO Macao|Macau|Macao SAR|Macau SAR|マカオ
      NL Holland
      PS Palestine|Palestine, State of|パレスチナ
      RU Russian Federation
      SY Syrian Arab Republic
      SZ Swaziland|Eswatini
      TL East Timor
      TR Turkey|Türkiye
      TW Taiwan, Province of China|Taiwan, ROC|Chinese Taipei
      TZ Tanzania, United Republic of
      US United States of America|America|アメリカ|米国
      VA Vatican|Holy See|バチカン
      VE Venezuela, Bolivarian Republic of
      VG Virgin Islands, British
      VI Virgin Islands, US|United States Virgin Islands
      XK XKX
      ZA RSA|Republic of South Africa|南アフリカ共和国
      """;

  private static final Pattern LATIN_ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
  private static final Pattern SMALL_WORDS = Pattern.compile("\\b(the|and)\\b");
  private static final Pattern SAINT = Pattern.compile("\\bst\\b");

  /** As in WooCommerce's "United States (US)". */
  private static final Pattern CODE_IN_BRACKETS = Pattern.compile("(.+)\\(([A-Za-z]{2,3})\\)");

  private CountryNames() {}

  /** Not loaded at the start, since that takes longer than reading most files. */
  private static final class Known {
    static final Map<String, String> BY_NAME = learnNames();
  }

  /** The ISO 3166 two-letter code. */
  static Optional<String> codeOf(String country) {
    return Countries.CODES.contains(country)
        ? Optional.of(country)
        : named(country).or(() -> namedWithItsCode(country));
  }

  private static Optional<String> named(String name) {
    return Optional.ofNullable(Known.BY_NAME.get(key(name)));
  }

  /** The two must agree: "China (TW)" is not China. */
  private static Optional<String> namedWithItsCode(String text) {
    Matcher parts = CODE_IN_BRACKETS.matcher(text);
    return parts.matches() && named(parts.group(1)).equals(named(parts.group(2)))
        ? named(parts.group(1))
        : Optional.empty();
  }

  /** Where two countries have one name, the later here wins. */
  private static Map<String, String> learnNames() {
    Map<String, String> byName = new HashMap<>();
    for (Locale own : Locale.getAvailableLocales()) {
      if (Countries.CODES.contains(own.getCountry())) {
        byName.put(key(own.getDisplayCountry(own)), own.getCountry());
      }
    }
    for (String code : Countries.CODES) {
      Locale country = new Locale.Builder().setRegion(code).build();
      Stream.of(
              code,
              code.equals(Countries.KOSOVO) ? code : country.getISO3Country(),
              country.getDisplayCountry(Locale.ENGLISH),
              country.getDisplayCountry(Locale.JAPANESE))
          .forEach(name -> byName.put(key(name), code));
    }
    OTHER_NAMES
        .lines()
        .forEach(
            line ->
                Pattern.compile("\\|")
                    .splitAsStream(line.substring(3))
                    .forEach(name -> byName.put(key(name), line.substring(0, 2))));
    return byName;
  }

  private static String key(String name) {
    String plain =
        LATIN_ACCENTS
            .matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
            .replaceAll("")
            .toLowerCase(Locale.ROOT);
    // AND is Andorra, and ST is São Tomé.
    return Column.key(
        plain.length() <= 3
            ? plain
            : SAINT.matcher(SMALL_WORDS.matcher(plain).replaceAll("")).replaceAll("saint"));
  }
}
