package dev.roundtrip.console.questions;

import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.console.web.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Quick replies as the rows of a form. */
final class QuickReplyRows {
  private QuickReplyRows() {}

  /** The rows that say something. */
  static List<QuickReply> in(Input form) {
    return withoutBlanks(all(form));
  }

  static List<QuickReply> all(Input form) {
    List<String> questions = form.texts("question");
    List<String> labels = form.texts("label");
    List<QuickReply> rows = new ArrayList<>();
    for (int at = 0; at < Math.min(questions.size(), labels.size()); at++) {
      rows.add(new QuickReply(questions.get(at), labels.get(at)));
    }
    return rows;
  }

  static List<QuickReply> withoutBlanks(List<QuickReply> rows) {
    return rows.stream().filter(row -> !textOf(row).isEmpty()).toList();
  }

  static List<Map.Entry<String, String>> fieldsOf(List<QuickReply> rows) {
    return rows.stream()
        .flatMap(
            row ->
                Stream.of(Map.entry("question", row.question()), Map.entry("label", labelOf(row))))
        .toList();
  }

  static String textOf(QuickReply row) {
    return (row.question() + "\n" + labelOf(row)).strip();
  }

  private static String labelOf(QuickReply row) {
    return Objects.toString(row.label(), "");
  }
}
