package dev.roundtrip.tables;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the user says of a file's columns.
 *
 * @param headers the header of each field that is not under its usual one
 * @param ignored headers to treat as if the file did not have them
 */
public record ColumnChoices(Map<String, String> headers, Set<String> ignored) {
  public static final ColumnChoices NONE = new ColumnChoices(Map.of(), Set.of());

  /** Whether the user has said where this column's field is. */
  public boolean maps(Column column) {
    return headerOf(column).isPresent();
  }

  /** The column, no longer known by a header that was chosen for one of its rivals. */
  public Column apartFrom(Column column, List<Column> rivals) {
    return column.without(
        rivals.stream().flatMap(rival -> headerOf(rival).stream()).map(Column::key).toList());
  }

  /** The column that was chosen for this one's field, or else this one. */
  Column resolve(Column column) {
    return headerOf(column).map(header -> Column.named(header)).orElse(column);
  }

  boolean ignores(String key) {
    return ignored.stream().map(Column::key).anyMatch(key::equals);
  }

  /** The columns that were chosen, each of which must be for one of these fields. */
  List<Column> among(List<Column> fields, Path file) {
    return headers.keySet().stream()
        .map(
            name ->
                fields.stream()
                    .filter(field -> field.isFor(name))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new RefusedFileException(
                                file,
                                TablePhrases.NO_SUCH_FIELD.with(
                                    Row.shortened(name, 40),
                                    Row.listed(fields.stream().map(Column::field).toList())))))
        .toList();
  }

  private Optional<String> headerOf(Column column) {
    return headers.entrySet().stream()
        .filter(choice -> column.isFor(choice.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** From a form or a query: {@code sku=Item, onHand=Count}, with commas or line breaks. */
  public static ColumnChoices parse(String headers, String ignored) {
    Map<String, String> chosen = new LinkedHashMap<>();
    for (String choice : itemsOf(headers)) {
      String[] parts = choice.split("[=＝]", 2);
      chosen.put(parts[0].strip(), parts[parts.length - 1].strip());
    }
    return new ColumnChoices(chosen, Set.copyOf(itemsOf(ignored)));
  }

  /** Headers, with commas or line breaks between them. */
  public static List<String> itemsOf(String text) {
    return Stream.of(text.split("[,、\\r\\n]"))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
