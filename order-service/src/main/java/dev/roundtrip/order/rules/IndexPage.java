package dev.roundtrip.order.rules;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring {@link IndexEntry entries}, a line for each, in the order of their places. They stay
 * one text, so that a search passes over a page without taking it apart.
 */
public record IndexPage(String lines) {
  public static final IndexPage EMPTY = new IndexPage("");

  /** A page cut at a place: the lines before it, the place's own if it has one, and the rest. */
  public record Cut(String before, String own, String after) {
    public IndexPage with(@Nullable IndexEntry entry) {
      return new IndexPage(before + lineOf(entry) + after);
    }

    public boolean holds(@Nullable IndexEntry entry) {
      return own.equals(lineOf(entry));
    }

    public IndexPage endingWith(IndexEntry entry) {
      return new IndexPage(before + lineOf(entry));
    }

    private static String lineOf(@Nullable IndexEntry entry) {
      return entry == null ? "" : entry.line() + '\n';
    }
  }

  public Cut cutAt(String place, Comparator<String> order) {
    int start = 0;
    while (start < lines.length()) {
      int end = lines.indexOf('\n', start) + 1;
      String other = lines.substring(start, lines.indexOf(IndexEntry.BETWEEN_FIELDS, start));
      if (other.equals(place)) {
        return new Cut(
            lines.substring(0, start), lines.substring(start, end), lines.substring(end));
      }
      if (order.compare(other, place) > 0) {
        break;
      }
      start = end;
    }
    return new Cut(lines.substring(0, start), "", lines.substring(start));
  }

  public List<String> kinds() {
    return entries().flatMap(entry -> entry.kinds().stream()).distinct().sorted().toList();
  }

  Stream<IndexEntry> entries() {
    return lines.lines().map(IndexEntry::parse);
  }
}
