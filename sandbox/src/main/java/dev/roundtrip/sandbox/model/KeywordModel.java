package dev.roundtrip.sandbox.model;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Answers from a briefing's Stock line and facts, by matching words: enough to show that an answer
 * follows them, in Japanese or English.
 */
final class KeywordModel {
  private static final Pattern JAPANESE =
      Pattern.compile("[\\p{IsHiragana}\\p{IsKatakana}\\p{IsHan}]");
  private static final Pattern ABOUT_STOCK = Pattern.compile("在庫|品切|売り切|入荷|stock|availab|sold out");
  private static final Pattern STOCK = Pattern.compile("^Stock: (.*)$", Pattern.MULTILINE);
  private static final Pattern SENTENCE_END = Pattern.compile("\\R|(?<=。)|(?<=[.!?]) ");

  /** A run of kanji or katakana, or the stem of a longer English word. */
  private static final Pattern WORD =
      Pattern.compile("\\p{IsHan}+|[\\p{IsKatakana}ー]{2,}|\\b[a-z]{4}");

  private static final Set<String> FILLERS =
      Set.of(
          "what", "does", "this", "that", "have", "with", "ther", "will", "your", "come", "much");
  private static final String FACTS = "\nFacts:\n";

  private KeywordModel() {}

  static String answer(String briefing, String asked) {
    String question = plain(asked);
    boolean japanese = JAPANESE.matcher(question).find();
    if (ABOUT_STOCK.matcher(question).find()) {
      Matcher stock = STOCK.matcher(briefing);
      return switch (stock.find() ? stock.group(1) : "") {
        case "in stock" -> japanese ? "はい、在庫がございます。" : "Yes, it is in stock.";
        case "sold out" -> japanese ? "申し訳ございません。ただいま品切れです。" : "Sorry, it is sold out.";
        default -> japanese ? "在庫の状況は分かりかねます。" : "I cannot tell whether it is available.";
      };
    }
    int facts = briefing.indexOf(FACTS);
    return closestFact(facts < 0 ? "" : briefing.substring(facts + FACTS.length()), question)
        .orElse(
            japanese
                ? "申し訳ございません。その点は分かりかねますので、ショップへお問い合わせください。"
                : "Sorry, I do not know that. Please contact the shop.");
  }

  private static Optional<String> closestFact(String facts, String question) {
    List<String> words =
        WORD.matcher(question)
            .results()
            .map(MatchResult::group)
            .filter(word -> !FILLERS.contains(word))
            .distinct()
            .toList();
    ToLongFunction<String> shared = fact -> words.stream().filter(plain(fact)::contains).count();
    return SENTENCE_END
        .splitAsStream(facts)
        .filter(fact -> shared.applyAsLong(fact) > 0)
        .max(Comparator.comparingLong(shared))
        .map(String::strip);
  }

  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }
}
