package dev.roundtrip.console.uploads;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.console.remote.Imports;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.importer.Count;
import dev.roundtrip.importer.StockImport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts of a file that differ from the stock. */
record StockPlan(List<Change> changes, long unchanged) implements Plan {
  private static final int BYTES_PER_CHANGE = 300;

  /** {@code level} is null for a new SKU. */
  record Change(Count count, @Nullable StockView level) {
    @Nullable Long before() {
      return level == null || !level.tracked() ? null : level.onHand();
    }

    long held() {
      return level == null ? 0 : level.confirming() + level.confirmed();
    }

    /** Whether orders hold more than was counted, or hold a SKU that is to be untracked. */
    boolean troubled() {
      return held() > Objects.requireNonNullElse(count.onHand(), 0L);
    }

    Count ifStillSo() {
      return new Count(
          count.warehouse(), count.sku(), count.onHand(), level == null ? 0 : level.onHand());
    }
  }

  static StockPlan of(List<Count> counts, Imports imports) {
    Map<String, Map<String, StockView>> levels = new HashMap<>();
    counts.stream()
        .collect(groupingBy(Count::warehouse, mapping(Count::sku, toSet())))
        .forEach((warehouse, skus) -> levels.put(warehouse, imports.levels(warehouse, skus)));
    List<Change> changes =
        counts.stream()
            .map(
                count ->
                    new Change(
                        count, levels.getOrDefault(count.warehouse(), Map.of()).get(count.sku())))
            .filter(
                change ->
                    change.level() == null
                        || !Objects.equals(change.before(), change.count().onHand()))
            .sorted(
                Comparator.comparing((Change change) -> !change.troubled())
                    .thenComparing(change -> change.level() == null))
            .toList();
    return new StockPlan(changes, counts.size() - changes.size());
  }

  @Override
  public long added() {
    return changes.stream().filter(change -> change.level() == null).count();
  }

  @Override
  public long changed() {
    return changes.size() - added();
  }

  @Override
  public long bytes() {
    return (long) BYTES_PER_CHANGE * changes.size();
  }

  @Override
  public Stream<Line> lines(Words words) {
    return changes.stream()
        .map(
            change ->
                new Line(
                    change.count().sku(),
                    change.count().warehouse(),
                    change.level() == null
                        ? words.say("upload.new")
                        : units(words, change.before()),
                    units(words, change.count().onHand()),
                    warning(words, change)));
  }

  @Override
  public Outcome carryOut(Imports imports) {
    StockImport done = imports.count(changes.stream().map(Change::ifStillSo).toList());
    return new Outcome(
        done.skus(),
        done.refused().stream().map(StockImport.Refusal::sku).toList(),
        done.leftShort().stream().map(StockImport.Shortage::sku).toList());
  }

  private static String units(Words words, @Nullable Long onHand) {
    return onHand == null ? words.say("stock.untracked") : words.number(onHand);
  }

  private static String warning(Words words, Change change) {
    Long onHand = change.count().onHand();
    if (!change.troubled()) {
      return "";
    }
    return onHand == null
        ? words.say("upload.stock.held")
        : words.say("stock.short", change.held() - onHand);
  }
}
