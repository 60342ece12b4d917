package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Columns for a terminal. Every cell is made {@linkplain Terminal#safe safe}. */
public final class TextTable {
  private static final String GAP = "  ";
  private static final Pattern NO_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");

  /** The blocks that Unicode's East Asian Width calls wide or full-width, and emoji. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\u1100-\\u115F\\u2E80-\\u303E\\u3041-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF"
              + "\\uFE30-\\uFE6F\\uFF01-\\uFF60\\uFFE0-\\uFFE6\\x{1F300}-\\x{1FAFF}"
              + "\\x{20000}-\\x{3FFFD}]");

  private final List<List<String>> rows = new ArrayList<>();
  private final List<Colour> colours = new ArrayList<>();
  private final Set<Integer> rightAligned = new HashSet<>();
  private String indent = "";

  /** Without headings, the table has no heading line. */
  public TextTable(String... headings) {
    if (headings.length > 0) {
      colouredRow(Colour.FAINT, (Object[]) headings);
    }
  }

  /** For columns of numbers, counted from 0. */
  public TextTable alignRight(Integer... columns) {
    rightAligned.addAll(List.of(columns));
    return this;
  }

  public TextTable indent(int spaces) {
    indent = " ".repeat(spaces);
    return this;
  }

  public TextTable row(Object... cells) {
    return colouredRow(Colour.PLAIN, cells);
  }

  public TextTable colouredRow(Colour colour, Object... cells) {
    colours.add(colour);
    rows.add(Stream.of(cells).map(cell -> Terminal.safe(cell.toString())).toList());
    return this;
  }

  /** For a table with headings: prints the sentence instead if they are all that it has. */
  public void printOr(String ifNoRows, PrintWriter out) {
    if (rows.size() > 1) {
      print(out);
    } else {
      out.println(ifNoRows);
    }
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    Iterator<Colour> colour = colours.iterator();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner(GAP, indent, "");
      for (int i = 0; i < row.size(); i++) {
        String padding = " ".repeat(widths[i] - width(row.get(i)));
        line.add(rightAligned.contains(i) ? padding + row.get(i) : row.get(i) + padding);
      }
      Terminal.addLine(out, colour.next().paint(line.toString().stripTrailing()));
    }
    out.flush();
  }

  /** How many of a terminal's cells the text fills. */
  static int width(String text) {
    if (text.getBytes(UTF_8).length == text.length()) {
      return text.length(); // All ASCII.
    }
    String visible = NO_WIDTH.matcher(text).replaceAll("");
    return visible.codePointCount(0, visible.length())
        + (int) WIDE.matcher(visible).results().count();
  }
}
