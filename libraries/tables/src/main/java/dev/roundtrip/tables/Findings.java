package dev.roundtrip.tables;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/**
 * A file's faults, or the notes on it. Those of one kind are told together, a few in full and the
 * rest by their lines, so that hundreds can be read.
 */
public final class Findings {
  private static final int MAX_KINDS = 100;
  private static final int MAX_EXAMPLES = 3;
  private static final int MAX_LINES_KEPT = 10_000;
  private static final int MAX_RANGES_SHOWN = 100;

  private record Kind(String sheet, String subject, Phrase phrase) {}

  private static final class Group {
    final List<Finding> examples = new ArrayList<>();
    final NavigableSet<Long> otherLines = new TreeSet<>();
    long others;
    long lastLine = -1;
  }

  private final Path file;
  private final Map<Kind, Group> groups = new LinkedHashMap<>();
  private long count;
  private long untold;

  Findings(Path file) {
    this.file = file;
  }

  /** About the whole file, whose name is the sentence's subject. */
  public void add(Remark remark) {
    add(Finding.WHOLE_FILE, remark);
  }

  public void add(long line, Remark remark) {
    add(new Finding("", line, "", remark));
  }

  void add(Finding finding) {
    Kind kind = new Kind(finding.sheet(), finding.subject(), phraseOf(finding.remark()));
    if (groups.size() == MAX_KINDS && !groups.containsKey(kind)) {
      count++;
      untold++;
      return;
    }
    Group group = groups.computeIfAbsent(kind, first -> new Group());
    if (group.lastLine == finding.line()) {
      return;
    }
    group.lastLine = finding.line();
    count++;
    if (group.examples.size() < MAX_EXAMPLES
        && group.examples.stream().noneMatch(told -> told.remark().equals(finding.remark()))) {
      group.examples.add(finding);
    } else if (++group.others <= MAX_LINES_KEPT) {
      group.otherLines.add(finding.line());
    }
  }

  /** A remark on a cell is of the kind of what it says of the cell. */
  private static Phrase phraseOf(Remark remark) {
    return remark.phrase().equals(TablePhrases.CELL)
        ? ((Remark) remark.values().get(2)).phrase()
        : remark.phrase();
  }

  public long count() {
    return count;
  }

  /** One sentence for each example, and one for the rest of each kind. */
  public List<String> sentences(Wording wording) {
    List<Remark> told = new ArrayList<>();
    for (Group group : groups.values()) {
      group.examples.forEach(finding -> told.add(placed(finding, wording)));
      if (group.others == 1) {
        told.add(TablePhrases.LIKEWISE_ONE.with(ranges(group)));
      } else if (group.others > 1) {
        told.add(TablePhrases.LIKEWISE.with(group.others, ranges(group)));
      }
    }
    if (untold > 0) {
      told.add(TablePhrases.UNTOLD.with(untold));
    }
    return told.stream().map(remark -> TablePhrases.SENTENCE.with(remark).in(wording)).toList();
  }

  /** As {@link #sentences}, starting with the file's name. */
  List<String> asRefusal(Wording wording) {
    List<String> sentences = new ArrayList<>(sentences(wording));
    if (count > 1) {
      sentences.add(0, TablePhrases.FAULTS.with(fileName(wording), count).in(wording));
    } else if (groups.values().iterator().next().lastLine != Finding.WHOLE_FILE) {
      sentences.set(0, fileName(wording) + " " + sentences.get(0));
    }
    return sentences;
  }

  private Remark placed(Finding finding, Wording wording) {
    if (finding.line() == Finding.WHOLE_FILE) {
      return TablePhrases.OF_FILE.with(fileName(wording), finding.remark());
    }
    return finding.sheet().isEmpty()
        ? TablePhrases.ON_LINE.with(finding.line(), finding.remark())
        : TablePhrases.ON_SHEET.with(finding.sheet(), finding.line(), finding.remark());
  }

  private String fileName(Wording wording) {
    return Objects.requireNonNullElse(wording.fileName(), file.toString());
  }

  private static String ranges(Group group) {
    List<String> ranges = new ArrayList<>();
    Long first = group.otherLines.first();
    while (first != null && ranges.size() < MAX_RANGES_SHOWN) {
      long last = first;
      while (group.otherLines.contains(last + 1)) {
        last++;
      }
      ranges.add(last == first ? Long.toString(first) : first + "-" + last);
      first = group.otherLines.higher(last);
    }
    return String.join(", ", ranges)
        + (first != null || group.others > MAX_LINES_KEPT ? ", …" : "");
  }
}
