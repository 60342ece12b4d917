package dev.roundtrip.console.cost;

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
import io.vertx.core.buffer.Buffer;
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
    Costs.Policy policy,
    String currency,
    Day day,
    Day other,
    Costs.Usage month,
    List<Costs.Row> repeated) {
  private static final int MOST_REPEATED = 8;
  private static final int MAX_CSV_ROWS = 10_000;

  /** A day's usage, by the hour. */
  public record Day(LocalDate date, Costs.Usage usage) {}

  public static void addTo(Site site) {
    site.page(Section.COST, CostPage::show);
    site.page("/console/cost.csv", Access.REVIEW, CostPage::download);
  }

  private static Reply show(Visit visit) {
    Costs costs = visit.services().costs();
    Costs.Policy policy = costs.policy().get();
    String currency = visit.input().choice("currency", currenciesOf(policy));
    LocalDate day = visit.input().day("day").orElse(LocalDate.now(policy.zone()));
    LocalDate other = visit.input().day("other").orElse(day.minusDays(1));
    Fetch<Costs.Usage> hours =
        costs.usage("from", day, "to", day, "currency", currency, "by", "hour");
    Fetch<Costs.Usage> otherHours =
        costs.usage("from", other, "to", other, "currency", currency, "by", "hour");
    Fetch<Costs.Usage> month =
        costs.usage("from", day.withDayOfMonth(1), "to", day, "currency", currency);
    Fetch<Costs.Usage> repeated =
        costs.usage(
            "from", day, "to", day, "currency", currency, "by", "question", "limit", MOST_REPEATED);
    return visit.show(
        "cost",
        new CostPage(
            policy,
            currency,
            new Day(day, hours.get()),
            new Day(other, otherHours.get()),
            month.get(),
            repeated.get().groups()));
  }

  private static Reply download(Visit visit) {
    Input query = visit.input();
    LocalDate from = query.day("from").orElseThrow(() -> PageException.invalid("day"));
    LocalDate to = query.day("to").orElse(from);
    String by = query.choice("by", List.of("hour", "day", "question"));
    Buffer csv =
        visit
            .services()
            .costs()
            .csv(
                "from",
                from,
                "to",
                to,
                "by",
                by,
                "currency",
                query.text("currency"),
                "language",
                visit.words().language(),
                "limit",
                MAX_CSV_ROWS);
    return Visit.attachment("ai-cost-" + to + "-by-" + by + ".csv", csv.getBytes());
  }

  /** Those that the shop has a rate or a price in, its usual one first. */
  private static List<String> currenciesOf(Costs.Policy policy) {
    return Stream.of(
            List.of(policy.currency()),
            policy.rates().keySet(),
            policy.prices().stream().map(Costs.Price::currency).toList(),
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
    return new Statement(words).of(day, other, month);
  }

  /** Both days' charts share one scale. A day on which the clocks change has 23 or 25 hours. */
  public Chart chart(Words words, Day of) {
    Map<Instant, Costs.Row> rows =
        of.usage().groups().stream()
            .collect(
                Collectors.toMap(row -> OffsetDateTime.parse(row.name()).toInstant(), row -> row));
    List<ZonedDateTime> hours =
        Stream.iterate(
                of.date().atStartOfDay(policy.zone()),
                hour -> hour.toLocalDate().equals(of.date()),
                hour -> hour.plusHours(1))
            .toList();
    List<Optional<Costs.Row>> counts =
        hours.stream().map(hour -> Optional.ofNullable(rows.get(hour.toInstant()))).toList();
    long top =
        Stream.of(day, other)
            .flatMap(each -> each.usage().groups().stream())
            .mapToLong(Costs.Row::questions)
            .max()
            .orElse(0);
    return new Chart(
        words.say("cost.chart", words.format("day", of.date())),
        hours.stream().map(hour -> words.format("hour", hour)).toList(),
        List.of(
            new Chart.Series(
                words.say("cost.questions"),
                "questions",
                counts.stream().map(row -> row.map(Costs.Row::questions).orElse(0L)).toList()),
            new Chart.Series(
                words.say("cost.calls"),
                "calls",
                counts.stream().map(row -> row.map(Costs.Row::calls).orElse(0L)).toList())),
        false,
        top);
  }
}
