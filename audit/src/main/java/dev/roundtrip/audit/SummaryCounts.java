package dev.roundtrip.audit;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.base.Period;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Adds up what the replay finds. Its size does not grow with the number of orders. */
final class SummaryCounts {
  private final Map<String, Totals> currencies = new TreeMap<>();
  private final Map<String, Long> statuses = new TreeMap<>();
  private final Map<Finding.Kind, Long> findingCounts = new EnumMap<>(Finding.Kind.class);
  private final NavigableSet<OrderState> oldestOpen =
      new TreeSet<>(Comparator.comparing(OrderState::placedAt).thenComparing(OrderState::orderId));
  private final Map<Finding.Kind, NavigableSet<Finding>> findings =
      new EnumMap<>(Finding.Kind.class);
  private final NavigableSet<DisregardedRecord> disregarded =
      new TreeSet<>(Comparator.comparing(record -> record.position().toString()));
  private long openOrders;

  synchronized void add(Finding finding) {
    findingCounts.merge(finding.kind(), 1L, Long::sum);
    keepFirst(
        findings.computeIfAbsent(
            finding.kind(),
            kind ->
                new TreeSet<>(
                    Comparator.comparing((Finding each) -> requireNonNullElse(each.orderId(), ""))
                        .thenComparing(Finding::toString))),
        finding);
  }

  synchronized void add(String currency, Totals totals) {
    currencies.merge(currency, totals, Totals::plus);
  }

  synchronized void placed(OrderState order) {
    statuses.merge(order.status(), 1L, Long::sum);
  }

  synchronized void open(OrderState order) {
    openOrders++;
    keepFirst(oldestOpen, order);
  }

  synchronized void disregard(DisregardedRecord record) {
    keepFirst(disregarded, record);
  }

  /** Sorted, so that the same ones are listed in whatever order the threads find them. */
  private static <T> void keepFirst(NavigableSet<T> listed, T more) {
    listed.add(more);
    if (listed.size() > Summary.MAX_LISTED) {
      listed.pollLast();
    }
  }

  synchronized Summary summary(
      Period period, Instant asOf, long events, List<StockLevel> stock, Cut cut) {
    Summary.Verdict verdict =
        findingCounts.keySet().stream().anyMatch(Finding.Kind::isGap)
            ? Summary.Verdict.INCOMPLETE
            : findingCounts.isEmpty() ? Summary.Verdict.BALANCED : Summary.Verdict.UNBALANCED;
    return new Summary(
        verdict,
        period,
        asOf,
        statuses.values().stream().mapToLong(Long::longValue).sum(),
        events,
        currencies,
        statuses,
        findingCounts,
        findings.values().stream().flatMap(Set::stream).toList(),
        openOrders,
        List.copyOf(oldestOpen),
        stock,
        List.copyOf(disregarded),
        cut.extents());
  }
}
