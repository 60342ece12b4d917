package dev.roundtrip.tables;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches the columns that a reader does not read. One whose name suggests that it matters stops
 * the import until the user maps or ignores it. The others are named in a note.
 */
public final class UnreadColumns {
  private static final int MAX_NAMED = 30;
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\p{N})");

  private record Unread(int position, String name, boolean matters) {}

  private final Table table;
  private final List<Column> read;
  private final Predicate<String> familiar;
  private final Predicate<String> matters;
  private final Set<String> filled = new LinkedHashSet<>();
  private final Set<String> refused = new HashSet<>();
  private @Nullable Header header;
  private List<Unread> unread = List.of();

  /**
   * Both tests are given a header's {@link #wordsOf words}.
   *
   * @param familiar whether the file's program is known to write it, and to mean nothing more by it
   */
  public UnreadColumns(
      Table table, List<Column> read, Predicate<String> familiar, Predicate<String> matters) {
    this.table = table;
    this.read = read;
    this.familiar = familiar;
    this.matters = matters;
  }

  /** {@code ShipTo_Address2} is {@code ship to address 2}. */
  public static String wordsOf(String header) {
    return BETWEEN_WORDS
        .matcher(Normalizer.normalize(header, Normalizer.Form.NFKC))
        .replaceAll(" ")
        .toLowerCase(Locale.ROOT)
        .strip();
  }

  /** The row's unread cells that hold something and may matter, by their headers. */
  public Map<String, String> thatMatterIn(Row row) {
    if (!row.header().equals(header)) {
      header = row.header();
      unread = unreadOf(header);
    }
    Map<String, String> cells = new LinkedHashMap<>();
    for (Unread column : unread) {
      Cell cell = row.cellAt(column.position());
      if (!cell.isEmpty() && filled.size() <= MAX_NAMED) {
        filled.add(column.name());
      }
      if (!cell.isEmpty() && column.matters()) {
        cells.put(column.name(), cell.text());
      }
    }
    return cells;
  }

  /** Records the fault that a column which matters is not read, on the first line that shows it. */
  public void refuse(long line, String name) {
    refuse(line, name, TablePhrases.UNREAD);
  }

  /** As {@link #refuse(long, String)}, with advice of the reader's own. */
  public void refuse(long line, String name, Phrase why) {
    if (refused.add(name)) {
      table.fault(line, name, why.with(name));
    }
  }

  /** Notes which columns held something and were not read. */
  public void note() {
    if (!filled.isEmpty()) {
      table.notes().add(TablePhrases.NOT_READ.with(Row.listed(filled)));
    }
  }

  private List<Unread> unreadOf(Header columns) {
    List<Unread> found = new ArrayList<>();
    for (int position : columns.otherThan(read)) {
      String name = Row.shortened(columns.names().get(position), 100);
      String words = wordsOf(name);
      if (!name.isEmpty() && !familiar.test(words)) {
        found.add(new Unread(position, name, matters.test(words)));
      }
    }
    return found;
  }
}
