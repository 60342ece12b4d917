package dev.roundtrip.qa.costs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.qa.costs.Report.Grouping;
import dev.roundtrip.tables.SpreadsheetCsv;
import java.io.ByteArrayOutputStream;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for a spreadsheet, headed in English or Japanese. Its last row is the total. */
public final class ReportCsv {
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private record Heading(
      String english, String japanese, Function<Usage, @Nullable Object> value) {}

  private final boolean japanese;

  public ReportCsv(Locale language) {
    this.japanese = language.getLanguage().equals("ja");
  }

  public byte[] write(Report report, Grouping by) {
    List<Heading> figures = figures();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Stream<String> names = Stream.of(nameOf(by, report.zone()));
    if (by == Grouping.QUESTION) {
      names = Stream.concat(names, Stream.of(nameOf(Grouping.PRODUCT, report.zone())));
    }
    String[] header =
        Stream.concat(names, figures.stream().map(each -> say(each.english(), each.japanese())))
            .toArray(String[]::new);
    try (SpreadsheetCsv csv = new SpreadsheetCsv(bytes, header)) {
      List<Report.Row> rows = new ArrayList<>();
      for (Report.Row row : requireNonNull(report.rows())) {
        // Excel takes a time with an offset for text.
        String name =
            by == Grouping.HOUR ? HOUR.format(OffsetDateTime.parse(row.name())) : row.name();
        rows.add(new Report.Row(name, row.productId(), row.usage()));
      }
      rows.add(new Report.Row(say("Total for the period", "期間の合計"), null, report.total()));
      for (Report.Row row : rows) {
        List<@Nullable Object> cells = new ArrayList<>(List.of(row.name()));
        if (by == Grouping.QUESTION) {
          cells.add(row.productId());
        }
        figures.forEach(figure -> cells.add(figure.value().apply(row.usage())));
        csv.row(cells.toArray());
      }
    }
    return bytes.toByteArray();
  }

  private List<Heading> figures() {
    String unpriced = say("unpriced", "単価未設定");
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
                    ? say("at today's exchange rate", "現在の為替レートで換算")
                    : null));
  }

  private String nameOf(Grouping by, String zone) {
    return switch (by) {
      case HOUR -> say("Hour", "時間帯") + " (" + zone + ")";
      case DAY -> say("Day", "日付") + " (" + zone + ")";
      case MODEL -> say("Model", "モデル");
      case PRODUCT -> say("Product", "商品ID");
      case QUESTION -> say("Question", "質問");
    };
  }

  private String say(String inEnglish, String inJapanese) {
    return japanese ? inJapanese : inEnglish;
  }
}
