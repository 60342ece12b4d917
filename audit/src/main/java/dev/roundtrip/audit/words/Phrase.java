package dev.roundtrip.audit.words;

import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;

/**
 * Something that an audit says, before a language is chosen. The wordings are in {@code
 * words_*.properties}.
 *
 * @param values fill the wording's places; they may be phrases themselves
 */
public record Phrase(String key, List<Object> values) {
  public static final List<String> LANGUAGES = List.of("en", "ja");

  public static Phrase of(String key, Object... values) {
    return new Phrase(key, List.of(values));
  }

  /** Such as {@code Charged or LateChargeFound}. */
  public static Phrase anyOf(List<String> names) {
    return names.size() == 1
        ? of("name", names.get(0))
        : of("or", names.get(0), anyOf(names.subList(1, names.size())));
  }

  /** The name of a status or a step. One that is not ours stays as it is. */
  public static Phrase name(String kind, Object code) {
    String key = kind + "." + code;
    return wordings("en").containsKey(key) ? of(key) : of("name", code);
  }

  public String in(String language) {
    return String.format(
        Locale.ROOT,
        wordings(language).getString(key),
        values.stream()
            .map(each -> each instanceof Phrase part ? part.in(language) : each)
            .toArray());
  }

  @Override
  public String toString() {
    return in("en");
  }

  public static ResourceBundle wordings(String language) {
    return ResourceBundle.getBundle("dev.roundtrip.audit.words", Locale.forLanguageTag(language));
  }
}
