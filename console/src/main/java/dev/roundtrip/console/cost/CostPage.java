package dev.roundtrip.console.cost;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionSettings;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.console.remote.Costs;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Chart;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One day's AI cost beside another's, in the shop's time zone. It is laid out to be printed. */
public record CostPage(
    QuestionSettings policy,
    String currency,
    Day day,
    Day other,
    Usage month,
    List<UsageReport.Row> repeated) {
  private static final int MOST_REPEATED = 8;
  private static final int MAX_CSV_ROWS = 10_000;

  /** A day's usage, by the hour. */
  public record Day(LocalDate date, UsageReport report) {
    public Usage usage() {
      return report.total();
    }
  }

  public static void addTo(Site site) {
    site.page(Section.COST, CostPage::show);
    site.page("/console/cost.csv", Access.REVIEW, CostPage::download);
  }

  private static Reply show(Visit visit) {
    Costs costs = visit.services().costs();
    QuestionSettings policy = costs.policy().get();
    String currency = visit.input().choice("currency", currenciesOf(policy));
    LocalDate day = visit.input().day("day").orElse(LocalDate.now(policy.zone()));
    LocalDate other = visit.input().day("other").orElse(day.minusDays(1));
    Call<UsageReport> ofDay = over(day, day, currency, QuestionApi.USAGE);
    Fetch<UsageReport> hours = costs.fetch(ofDay.where(QuestionApi.BY, "hour"));
    Fetch<UsageReport> otherHours =
        costs.fetch(over(other, other, currency, QuestionApi.USAGE).where(QuestionApi.BY, "hour"));
    Fetch<UsageReport> month = costs.fetch(ofDay.where(QuestionApi.FROM, day.withDayOfMonth(1)));
    Fetch<UsageReport> repeated =
        costs.fetch(ofDay.where(QuestionApi.BY, "question").where(QuestionApi.ROWS, MOST_REPEATED));
    return visit.show(
        "cost",
        new CostPage(
            policy,
            currency,
            new Day(day, hours.get()),
            new Day(other, otherHours.get()),
            month.get().total(),
            repeated.get().groups()));
  }

  private static Reply download(Visit visit) {
    Input query = visit.input();
    LocalDate from = query.day("from").orElseThrow(() -> PageException.invalid("day"));
    LocalDate to = query.day("to").orElse(from);
    String by = query.choice("by", List.of("hour", "day", "question"));
    Call<byte[]> csv =
        over(from, to, query.text("currency"), QuestionApi.USAGE_CSV)
            .where(QuestionApi.BY, by)
            .where(QuestionApi.LANGUAGE, visit.words().language())
            .where(QuestionApi.ROWS, MAX_CSV_ROWS);
    return Visit.attachment(
        "ai-cost-" + to + "-by-" + by + ".csv", visit.services().costs().fetch(csv).get());
  }

  private static <A> Call<A> over(
      LocalDate from, LocalDate to, String currency, Operation<Void, A> report) {
    return report
        .of()
        .where(QuestionApi.FROM, from)
        .where(QuestionApi.TO, to)
        .where(QuestionApi.CURRENCY, currency);
  }

  /** Those that the shop has a rate or a price in, its usual one first. */
  private static List<String> currenciesOf(QuestionSettings policy) {
    return Stream.of(
            List.of(policy.currency()),
            policy.rates().keySet(),
            policy.prices().stream().map(Price::currency).toList(),
            List.of("JPY", "USD"))
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  public List<String> currencies() {
    return currenciesOf(policy);
  }

  public String csvLink(LocalDate from, String by) {
    return Urls.of(
        "/console/cost.csv", "from", from, "to", day.date(), "by", by, "currency", currency);
  }

  /** A paragraph for accounting. */
  public String statement(Words words) {
    return new Statement(words, figures(words)).of(day, other, month);
  }

  public CostFigures figures(Words words) {
    return new CostFigures(words, this);
  }

  /** Both days' charts share one scale. A day on which the clocks change has 23 or 25 hours. */
  public Chart chart(Words words, Day of) {
    Map<Instant, UsageReport.Row> rows =
        of.report().groups().stream()
            .collect(
                Collectors.toMap(row -> OffsetDateTime.parse(row.name()).toInstant(), row -> row));
    List<ZonedDateTime> hours =
        Stream.iterate(
                of.date().atStartOfDay(policy.zone()),
                hour -> hour.toLocalDate().equals(of.date()),
                hour -> hour.plusHours(1))
            .toList();
    List<Optional<UsageReport.Row>> counts =
        hours.stream().map(hour -> Optional.ofNullable(rows.get(hour.toInstant()))).toList();
    long top =
        Stream.of(day, other)
            .flatMap(each -> each.report().groups().stream())
            .mapToLong(row -> row.usage().questions())
            .max()
            .orElse(0);
    return new Chart(
        words.say("cost.chart", words.format("day", of.date())),
        hours.stream().map(hour -> words.format("hour", hour)).toList(),
        List.of(
            new Chart.Series(
                words.say("cost.questions"),
                "questions",
                counts.stream()
                    .map(row -> row.map(UsageReport.Row::usage).map(Usage::questions).orElse(0L))
                    .toList()),
            new Chart.Series(
                words.say("cost.calls"),
                "calls",
                counts.stream()
                    .map(row -> row.map(UsageReport.Row::usage).map(Usage::calls).orElse(0L))
                    .toList())),
        false,
        top);
  }
}
