package dev.roundtrip.console.web;

import dev.roundtrip.base.Texts;
import dev.roundtrip.console.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges what somebody typed with what is stored by now. A form carries a mark of each stored value
 * that it showed. When it comes back unsaved, what its person left alone follows the store, and
 * what they changed stays as they typed it.
 */
public final class Edits {
  /** The field that carries the marks. */
  public static final String MARKS = "marks";

  /** A field's value in the store. */
  public record Stored(String field, String value) {
    /** A field such as {@code rate.JPY} is labelled as {@code rate}, and then by its JPY. */
    public String label(Words words, String labels) {
      String[] name = field.split("\\.", 2);
      String label = words.name(labels, name[0]);
      return name.length == 1 ? label : words.say("code", label, name[1]);
    }

    private String mark() {
      return Texts.digest(field + "=" + value.replace("\r\n", "\n").strip());
    }
  }

  private final Input typed;
  private final Set<String> shownBefore;
  private final List<Stored> shown = new ArrayList<>();

  Edits(Input typed) {
    this.typed = typed;
    this.shownBefore = Set.copyOf(List.of(typed.raw(MARKS).split(" ", -1)));
  }

  /** Whether the page shows a form that was sent and not saved. */
  public boolean unsaved() {
    return !typed.all(MARKS).isEmpty();
  }

  String value(String field, String stored) {
    shown.add(new Stored(field, stored));
    return typed.all(field).isEmpty() || wasShown(field, typed.raw(field))
        ? stored
        : typed.raw(field);
  }

  /** The typed rows, less those that others have removed, and then those that others have added. */
  public <T> List<T> rows(
      String field, List<T> typedRows, List<T> stored, Function<T, String> text) {
    stored.forEach(row -> shown.add(new Stored(field, text.apply(row))));
    if (!unsaved()) {
      return stored;
    }
    Set<String> kept = stored.stream().map(text).collect(Collectors.toSet());
    Set<String> own = typedRows.stream().map(text).collect(Collectors.toSet());
    return Stream.concat(
            typedRows.stream()
                .filter(row -> kept.contains(text.apply(row)) || !wasShown(field, text.apply(row))),
            stored.stream()
                .filter(row -> !own.contains(text.apply(row)) && !wasShown(field, text.apply(row))))
        .toList();
  }

  /** Of the fields that the page has shown so far. */
  public String marks() {
    return shown.stream().map(Stored::mark).collect(Collectors.joining(" "));
  }

  /** What others have saved in those fields since the typing began. */
  public List<Stored> savedMeanwhile() {
    return shown.stream().filter(each -> unsaved() && !shownBefore.contains(each.mark())).toList();
  }

  private boolean wasShown(String field, String value) {
    return shownBefore.contains(new Stored(field, value).mark());
  }
}
