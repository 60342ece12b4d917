package dev.roundtrip.tables;

import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to speak to whoever gave a file.
 *
 * @param fileName what they call the file, if not its path
 */
public record Wording(Language language, Controls controls, @Nullable String fileName) {
  public static final Wording PLAIN = new Wording(Language.EN, Controls.OPTIONS, null);

  private static final Pattern OPTION = Pattern.compile("\\[([a-z-]+) ([^\\]]*)]");

  /** The labels of the console's fields. */
  private static final Map<String, Phrase> LABELS =
      Map.of(
          "encoding", new Phrase("“Encoding”", "「文字コード」"),
          "decimal", new Phrase("“Decimal mark”", "「小数点」"),
          "dates", new Phrase("“Dates”", "「日付の並び」"),
          "sheet", new Phrase("“Sheet”", "「シート名」"),
          "column", new Phrase("%s under “Columns”", "「列の指定」に %s"),
          "ignore-column", new Phrase("%s under “Columns to ignore”", "「無視する列」に %s"));

  private static final Set<String> TYPED = Set.of("column", "ignore-column");

  /** The languages that there are phrases in. */
  public enum Language {
    EN,
    JA
  }

  /** How they say how the file is to be read. */
  public enum Controls {
    OPTIONS,
    QUERY,
    FORM
  }

  String patternOf(Phrase phrase) {
    return OPTION
        .matcher(textOf(phrase))
        .replaceAll(option -> Matcher.quoteReplacement(nameOf(option)))
        .replace("」 ", "」");
  }

  private String nameOf(MatchResult option) {
    String name = option.group(1);
    String value = option.group(2);
    Phrase label = LABELS.get(name);
    if (controls == Controls.FORM && label != null) {
      return TYPED.contains(name)
          ? textOf(label).replace("%s", value.replace("'", ""))
          : textOf(label);
    }
    return controls == Controls.QUERY ? name + "=" + value : "--" + name + " " + value;
  }

  private String textOf(Phrase phrase) {
    return language == Language.JA ? phrase.japanese() : phrase.english();
  }
}
