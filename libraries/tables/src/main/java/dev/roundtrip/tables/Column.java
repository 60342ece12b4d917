package dev.roundtrip.tables;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column, by the names that it may have. Case, width, spaces and punctuation do not count. */
public final class Column {
  private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  private final String field;
  private final String name;
  private final List<String> keys;

  private Column(String field, String name, List<String> keys) {
    this.field = field;
    this.name = name;
    this.keys = keys;
  }

  /** Of the names that a file has, the earliest here wins. The first also names its field. */
  public static Column named(String name, String... otherNames) {
    return new Column(
        name,
        name,
        Stream.concat(Stream.of(name), Stream.of(otherNames)).map(Column::key).toList());
  }

  /** The same column, holding the field that {@link ColumnChoices} knows by this name. */
  public Column holding(String otherField) {
    return new Column(otherField, name, keys);
  }

  /** The same column, no longer known by these keys. */
  Column without(List<String> taken) {
    return new Column(field, name, keys.stream().filter(key -> !taken.contains(key)).toList());
  }

  /** What is left of a header or a keyword once its spelling is ignored. */
  public static String key(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String key = DECORATION.matcher(plain).replaceAll("");
    return key.isEmpty() ? plain.strip() : key;
  }

  String field() {
    return field;
  }

  boolean isFor(String someField) {
    return key(field).equals(key(someField));
  }

  List<String> keys() {
    return keys;
  }

  @Override
  public String toString() {
    return name;
  }
}
