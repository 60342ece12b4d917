package dev.roundtrip.tables;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.tables.ReadOptions.DecimalMark;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Numbers as people write them. {@link java.text.NumberFormat} would take 1,5 for 15. */
final class Numbers {
  private static final int MAX_LENGTH = 48;
  private static final int MAX_LONG_DIGITS = 18;
  private static final Map<DecimalMark, Pattern> SPELLINGS =
      Map.of(DecimalMark.POINT, spelling('.', ','), DecimalMark.COMMA, spelling(',', '.'));
  private static final Pattern NEGATIVE = Pattern.compile("[-−▲△] ?(.+)|\\((.+)\\)|(.+)-");
  private static final Pattern NOT_DIGIT = Pattern.compile("[^0-9]");
  private static final Pattern CURRENCY_SIGN = Pattern.compile("[\\p{Sc}円]");
  private static final Map<Currency, Pattern> SIGNS = new ConcurrentHashMap<>();

  private Numbers() {}

  /** Groups are of three digits or, as in India, of two before the last. */
  private static Pattern spelling(char mark, char group) {
    return Pattern.compile(
        ("\\+?(?=[%1$c]?[0-9])(?<whole>[0-9]*|[1-9][0-9]{0,2}(?<group>[%2$c '’])(?:[0-9]{2,3}\\2)*[0-9]{3})"
                + "(?:[%1$c](?<fraction>[0-9]+))?(?<exponent>[eE][-+]?[0-9]{1,2})?")
            .formatted(mark, group));
  }

  /** Whether it is only a few ASCII digits, as most numbers are, which need no pattern. */
  static boolean isPlain(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= MAX_LONG_DIGITS;
  }

  /** What the text means under each decimal mark that it allows. */
  static Map<DecimalMark, BigDecimal> readings(String text) {
    Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
    if (text.length() > MAX_LENGTH) {
      return readings;
    }
    String plain = plain(text);
    Matcher negative = NEGATIVE.matcher(plain);
    String sign = negative.matches() ? "-" : "";
    String digits = sign.isEmpty() ? plain : negative.replaceFirst("$1$2$3");
    SPELLINGS.forEach(
        (mark, spelling) -> {
          Matcher parts = spelling.matcher(digits);
          // Nothing groups the digits before an exponent, so 1.234E+03 has one meaning.
          if (parts.matches()
              && (parts.group("group") == null || parts.group("exponent") == null)) {
            readings.put(mark, new BigDecimal(sign + canonical(parts)));
          }
        });
    return readings;
  }

  private static String canonical(Matcher parts) {
    return "0"
        + NOT_DIGIT.matcher(parts.group("whole")).replaceAll("")
        + "."
        + requireNonNullElse(parts.group("fraction"), "")
        + requireNonNullElse(parts.group("exponent"), "");
  }

  static boolean hasCurrencySign(String text) {
    return CURRENCY_SIGN.matcher(text).find();
  }

  static boolean isNumber(String text) {
    return !readings(CURRENCY_SIGN.matcher(text).replaceAll("")).isEmpty();
  }

  /** The decimal mark, if the cell can be read with only one. */
  static Optional<DecimalMark> markShownBy(Cell cell) {
    if (cell.number() != null || !(cell.text().contains(".") || cell.text().contains(","))) {
      return Optional.empty();
    }
    Set<DecimalMark> marks = readings(CURRENCY_SIGN.matcher(cell.text()).replaceAll("")).keySet();
    return marks.size() == 1 ? marks.stream().findAny() : Optional.empty();
  }

  static String withoutSignOf(Currency currency, String text) {
    return SIGNS.computeIfAbsent(currency, Numbers::signs).matcher(plain(text)).replaceFirst("");
  }

  private static Pattern signs(Currency currency) {
    String symbol = currency.getSymbol(Locale.US);
    List<String> signs = new ArrayList<>(List.of(currency.getCurrencyCode(), symbol));
    CURRENCY_SIGN.matcher(symbol).results().forEach(sign -> signs.add(sign.group()));
    if (symbol.endsWith("$")) {
      String country = currency.getCurrencyCode().substring(0, 2);
      signs.addAll(List.of(country + "$", country + " $"));
    }
    if (currency.getCurrencyCode().equals("JPY")) {
      // In windows-31j the yen sign is the byte that is elsewhere a backslash.
      signs.addAll(List.of("円", "\\"));
    }
    String any = signs.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?:", ")"));
    return Pattern.compile("(?<=^|^[-−(▲△])" + any + " ?| ?" + any + "(?=\\)?$)");
  }

  /** Full-width digits and unbreakable spaces become the usual ones. Superscripts do not. */
  private static String plain(String text) {
    return text.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)
        ? text
        : Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
  }
}
