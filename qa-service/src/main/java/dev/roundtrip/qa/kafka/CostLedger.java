package dev.roundtrip.qa.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.qa.costs.Grouping;
import dev.roundtrip.qa.costs.Quarters;
import dev.roundtrip.qa.costs.ReportQuery;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The cost ledger: every instance's counts, added up by quarter of an hour and by tariff. It holds
 * tokens rather than money, so a report in any currency is exact. One partition holds it all, which
 * is enough because instances send their counts merged.
 */
public final class CostLedger implements Worker, Deriver {
  private static final StoredType<Long> WRITERS_TABLE = StoredType.of("writers", Long.class);
  private static final StoredType<Tariff> TARIFFS_TABLE = StoredType.of("tariffs", Tariff.class);
  private static final StoredType<Entry> TOTALS_TABLE = StoredType.of("totals", Entry.class);
  private static final StoredType<Entry> PRODUCTS_TABLE = StoredType.of("products", Entry.class);
  private static final StoredType<Entry> QUESTIONS_TABLE = StoredType.of("questions", Entry.class);

  /** The key of every record, and of every request for a report. */
  public static final String KEY = "ledger";

  private static final Duration WORDING_KEPT = Duration.ofDays(14);
  private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(1);
  private static final int PAGE = 1000;

  /** A line of one of the books. Its key starts with its quarter. */
  record Entry(
      Instant quarter,
      String tariff,
      @Nullable String productId,
      @Nullable String questionId,
      @Nullable String wording,
      UsageCounts tally) {
    /** The topic and the book let a question's wording go at slightly different times. */
    boolean expiresSoon() {
      return quarter.isBefore(SteadyClock.now().minus(WORDING_KEPT).plus(Duration.ofDays(1)));
    }

    String key() {
      return quarter + "/" + tariff + "/" + questionId + "/" + productId;
    }
  }

  private final StateTable<Long> lastSequences;
  private final StateTable<Tariff> tariffs;
  private final StateTable<Entry> totals;
  private final StateTable<Entry> products;
  private final StateTable<Entry> questions;
  private Instant nextSweep = Instant.MIN;

  private CostLedger(PartitionState partition) {
    this.lastSequences = partition.table(WRITERS_TABLE);
    this.tariffs = partition.table(TARIFFS_TABLE);
    this.totals = partition.table(TOTALS_TABLE);
    this.products = partition.table(PRODUCTS_TABLE);
    this.questions = partition.table(QUESTIONS_TABLE);
  }

  public static Stage<CostLedger> stage(Kafka kafka) {
    return new Stage<>(kafka, "ledger", CostLedger::new)
        .reads(Topics.QA_COSTS, CostLedger::enterCosts)
        .reads(Topics.QA_QUESTIONS, CostLedger::enterQuestions)
        .keepsErasableState()
        .derivedBy(
            Derivation.of(CostLedger::new)
                .folds(Topics.QA_COSTS, CostLedger::enterCosts)
                .folds(Topics.QA_QUESTIONS, CostLedger::enterQuestions)
                .comparing(QUESTIONS_TABLE, entry -> entry.expiresSoon() ? null : entry)
                .ignoring(WRITERS_TABLE.name()));
  }

  public UsageReport report(ReportQuery query, Map<String, BigDecimal> todaysRates) {
    return new Reporter(this, query, todaysRates).report();
  }

  private void enterCosts(QuestionCounts batch) {
    for (Entry entry : entriesOf(Topics.QA_COSTS, batch)) {
      add(products, entry);
      add(totals, new Entry(entry.quarter(), entry.tariff(), null, null, null, entry.tally()));
    }
  }

  private void enterQuestions(QuestionCounts batch) {
    entriesOf(Topics.QA_QUESTIONS, batch).forEach(entry -> add(questions, entry));
  }

  /** None if the batch has been entered before. */
  private List<Entry> entriesOf(Topic<?> topic, QuestionCounts batch) {
    String writer = topic.name() + "/" + batch.getWriter();
    if (batch.getSequence() <= lastSequences.get(writer).orElse(0L)) {
      return List.of();
    }
    lastSequences.put(writer, batch.getSequence());
    Tariff tariff = Records.tariff(batch);
    String tariffId = UUID.nameUUIDFromBytes(Json.bytes(tariff)).toString();
    if (tariffs.get(tariffId).isEmpty()) {
      tariffs.put(tariffId, tariff);
    }
    return batch.getCounts().stream()
        .map(
            count ->
                new Entry(
                    Quarters.startOf(count.getTime()),
                    tariffId,
                    count.getProductId(),
                    count.getQuestionId(),
                    count.getWording(),
                    Records.tally(count)))
        .toList();
  }

  private static void add(StateTable<Entry> book, Entry more) {
    String key = more.key();
    UsageCounts before = book.get(key).map(Entry::tally).orElse(UsageCounts.NONE);
    book.put(
        key,
        new Entry(
            more.quarter(),
            more.tariff(),
            more.productId(),
            more.questionId(),
            more.wording(),
            before.plus(more.tally())));
  }

  /** Erases the wording that has been kept for long enough. */
  @Override
  public void tick(Instant now) {
    if (now.isAfter(nextSweep)) {
      List<String> old =
          questions.scan("", null, PAGE).stream()
              .filter(entry -> entry.getValue().quarter().isBefore(now.minus(WORDING_KEPT)))
              .map(Map.Entry::getKey)
              .toList();
      old.forEach(questions::delete);
      nextSweep = old.size() == PAGE ? now : now.plus(BETWEEN_SWEEPS);
    }
  }

  /** Passes the period's entries, from the book that has the detail, a page in memory at a time. */
  void read(ReportQuery query, @Nullable Grouping detail, BiConsumer<Entry, Tariff> reader) {
    StateTable<Entry> book =
        detail == Grouping.QUESTION ? questions : detail == Grouping.PRODUCT ? products : totals;
    String after = query.from() == null ? null : query.from().toString();
    Instant end = requireNonNullElse(query.to(), Instant.MAX);
    while (true) {
      List<Map.Entry<String, Entry>> page = book.scan("", after, PAGE);
      for (Map.Entry<String, Entry> line : page) {
        Entry entry = line.getValue();
        if (!entry.quarter().isBefore(end)) {
          return;
        }
        reader.accept(entry, tariffs.get(entry.tariff()).orElseThrow());
        after = line.getKey();
      }
      if (page.size() < PAGE) {
        return;
      }
    }
  }
}
