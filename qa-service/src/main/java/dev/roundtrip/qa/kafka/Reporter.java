package dev.roundtrip.qa.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.qa.costs.Bill;
import dev.roundtrip.qa.costs.Grouping;
import dev.roundtrip.qa.costs.ReportQuery;
import dev.roundtrip.qa.costs.Tariff;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws up one report from the ledger. */
final class Reporter {
  /** With more groups than this, the least asked are set aside so that memory stays bounded. */
  private static final int MAX_CANDIDATES = 100_000;

  private record Group(String id, @Nullable String productId) {}

  private final CostLedger ledger;
  private final ReportQuery query;
  private final Map<String, BigDecimal> todaysRates;

  Reporter(CostLedger ledger, ReportQuery query, Map<String, BigDecimal> todaysRates) {
    this.ledger = ledger;
    this.query = query;
    this.todaysRates = todaysRates;
  }

  UsageReport report() {
    Bill total = new Bill();
    ledger.read(query, null, (entry, tariff) -> total.add(tariff, entry.tally()));
    return new UsageReport(
        query.from() == null ? null : local(query.from()),
        query.to() == null ? null : local(query.to()),
        query.zone().getId(),
        total.in(query.currency(), todaysRates),
        query.by() == null ? null : rows(query.by()));
  }

  private List<UsageReport.Row> rows(Grouping by) {
    boolean ranked = by == Grouping.PRODUCT || by == Grouping.QUESTION;
    Map<Group, Bill> bills = new LinkedHashMap<>();
    Map<Group, String> wordings = new HashMap<>();
    if (ranked) {
      mostAsked(by).forEach(group -> bills.put(group, new Bill()));
    }
    ledger.read(
        query,
        by,
        (entry, tariff) -> {
          Group group = groupOf(by, entry, tariff);
          if (!ranked || bills.containsKey(group)) {
            bills.computeIfAbsent(group, first -> new Bill()).add(tariff, entry.tally());
            wordings.putIfAbsent(group, requireNonNullElse(entry.wording(), group.id()));
          }
        });
    Stream<UsageReport.Row> rows =
        bills.entrySet().stream()
            .map(
                bill ->
                    new UsageReport.Row(
                        requireNonNull(wordings.get(bill.getKey())),
                        bill.getKey().productId(),
                        bill.getValue().in(query.currency(), todaysRates)));
    return (ranked ? rows.sorted(Comparator.comparingLong(row -> -row.usage().questions())) : rows)
        .toList();
  }

  private List<Group> mostAsked(Grouping by) {
    Map<Group, Long> asked = new LinkedHashMap<>();
    ledger.read(
        query,
        by,
        (entry, tariff) -> {
          asked.merge(groupOf(by, entry, tariff), entry.tally().questions(), Long::sum);
          if (asked.size() > MAX_CANDIDATES) {
            asked.keySet().retainAll(Set.copyOf(top(asked, MAX_CANDIDATES / 2)));
          }
        });
    return top(asked, query.limit());
  }

  private static List<Group> top(Map<Group, Long> asked, int count) {
    return asked.entrySet().stream()
        .sorted(Map.Entry.<Group, Long>comparingByValue().reversed())
        .limit(count)
        .map(Map.Entry::getKey)
        .toList();
  }

  private Group groupOf(Grouping by, CostLedger.Entry entry, Tariff tariff) {
    return switch (by) {
      case HOUR -> new Group(local(entry.quarter()).withMinute(0).toString(), null);
      case DAY -> new Group(local(entry.quarter()).toLocalDate().toString(), null);
      case MODEL -> new Group(tariff.model(), null);
      case PRODUCT -> new Group(requireNonNull(entry.productId()), null);
      case QUESTION -> new Group(requireNonNull(entry.questionId()), entry.productId());
    };
  }

  private OffsetDateTime local(Instant time) {
    return OffsetDateTime.ofInstant(time, query.zone());
  }
}
