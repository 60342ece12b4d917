package dev.roundtrip.tables;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column, by the names that it may have. Case, width, spaces and punctuation do not count. */
public final class Column {
  private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  private final String name;
  private final List<String> keys;

  private Column(String name, List<String> keys) {
    this.name = name;
    this.keys = keys;
  }

  /** Of the names that a file has, the earliest here wins. */
  public static Column named(String name, String... otherNames) {
    return new Column(
        name, Stream.concat(Stream.of(name), Stream.of(otherNames)).map(Column::key).toList());
  }

  /** What is left of a header or a keyword once its spelling is ignored. */
  public static String key(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String key = DECORATION.matcher(plain).replaceAll("");
    return key.isEmpty() ? plain.strip() : key;
  }

  List<String> keys() {
    return keys;
  }

  @Override
  public String toString() {
    return name;
  }
}
