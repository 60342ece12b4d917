package dev.roundtrip.console.cost;

import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.console.words.Words;
import java.util.ArrayList;
import java.util.List;

/** A day's cost in sentences that accounting can read. What is unpriced is never called free. */
record Statement(Words words, CostFigures figures) {
  String of(CostPage.Day day, CostPage.Day other, Usage month) {
    List<String> sentences = new ArrayList<>(ofDay(day));
    if (priced(other.usage()) && other.usage().questions() > 0) {
      sentences.add(
          words.say(
              "statement.other",
              words.format("day", other.date()),
              words.count(other.usage().questions(), "questions"),
              amount(other.usage())));
    }
    if (priced(month) && month.questions() > 0) {
      sentences.add(words.say("statement.month", figures.monthsCost()));
    }
    if (month.cost().unpricedCalls() > 0 && month.cost().amount() != null) {
      sentences.add(
          words.say("statement.partly", words.count(month.cost().unpricedCalls(), "calls")));
    }
    if (month.cost().atTodaysRate() || other.usage().cost().atTodaysRate()) {
      sentences.add(words.say("statement.rate"));
    }
    return words.sentences(sentences);
  }

  private List<String> ofDay(CostPage.Day day) {
    Usage usage = day.usage();
    String date = words.format("day", day.date());
    if (usage.questions() == 0) {
      return List.of(words.say("statement.none", date));
    }
    List<String> sentences = new ArrayList<>();
    sentences.add(
        words.say(
            "statement.asked",
            date,
            words.count(usage.questions(), "questions"),
            words.count(usage.calls(), "calls")));
    sentences.add(
        priced(usage)
            ? words.say("statement.cost", amount(usage))
            : words.say("statement.unpriced"));
    long reused = usage.shared() + usage.cache();
    if (reused > 0 && priced(usage)) {
      sentences.add(
          words.say(
              "statement.saved",
              words.count(reused, "questions"),
              figures.of(usage.cost().estimatedSaving())));
    }
    return sentences;
  }

  private static boolean priced(Usage usage) {
    return usage.cost().amount() != null;
  }

  private String amount(Usage usage) {
    return figures.of(usage.cost().amount());
  }
}
