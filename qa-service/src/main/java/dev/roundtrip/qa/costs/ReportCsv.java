package dev.roundtrip.qa.costs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.tables.SpreadsheetCsv;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for a spreadsheet, headed in English or Japanese. Its last row is the total. */
public final class ReportCsv {
  /** Of the headings. */
  public enum Language {
    EN,
    JA;

    String say(String english, String japanese) {
      return this == JA ? japanese : english;
    }
  }

  private record Heading(
      String english, String japanese, Function<Usage, @Nullable Object> value) {}

  private final Language language;

  public ReportCsv(Language language) {
    this.language = language;
  }

  public byte[] write(UsageReport report, Grouping by) {
    List<Heading> figures = figures();
    List<Grouping> names = by == Grouping.QUESTION ? List.of(by, Grouping.PRODUCT) : List.of(by);
    String[] header =
        Stream.concat(
                names.stream().map(name -> name.heading(report.zone(), language)),
                figures.stream().map(figure -> language.say(figure.english(), figure.japanese())))
            .toArray(String[]::new);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SpreadsheetCsv csv = new SpreadsheetCsv(bytes, header)) {
      BiConsumer<Stream<@Nullable Object>, Usage> line =
          (labels, usage) ->
              csv.row(
                  Stream.concat(
                          labels.limit(names.size()),
                          figures.stream().map(figure -> figure.value().apply(usage)))
                      .toArray());
      for (UsageReport.Row row : requireNonNull(report.rows())) {
        line.accept(Stream.of(by.label(row.name()), row.productId()), row.usage());
      }
      line.accept(Stream.of(language.say("Total for the period", "期間の合計"), null), report.total());
    }
    return bytes.toByteArray();
  }

  private List<Heading> figures() {
    String unpriced = language.say("unpriced", "単価未設定");
    return List.of(
        new Heading("Questions", "質問数", Usage::questions),
        new Heading("Answered by the model", "AIが回答", Usage::model),
        new Heading("Shared a call", "同時の質問と共有", Usage::shared),
        new Heading("From the cache", "直前の回答を再利用", Usage::cache),
        new Heading("Fallback", "予算超過時の定型文", Usage::fallback),
        new Heading("Errors", "エラー", Usage::errors),
        new Heading("Calls", "AI呼び出し回数", Usage::calls),
        new Heading("Input tokens", "入力トークン", usage -> usage.tokens().input()),
        new Heading("Output tokens", "出力トークン", usage -> usage.tokens().output()),
        new Heading("Currency", "通貨", usage -> usage.cost().currency()),
        new Heading("Cost", "費用", usage -> requireNonNullElse(usage.cost().amount(), unpriced)),
        new Heading(
            "Estimated saving",
            "節約額（推定）",
            usage -> requireNonNullElse(usage.cost().estimatedSaving(), unpriced)),
        new Heading("Unpriced calls", "費用に含まれない呼び出し", usage -> usage.cost().unpricedCalls()),
        new Heading(
            "Note",
            "備考",
            usage ->
                usage.cost().atTodaysRate()
                    ? language.say("at today's exchange rate", "現在の為替レートで換算")
                    : null));
  }
}
