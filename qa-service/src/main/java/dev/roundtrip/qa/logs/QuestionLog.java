package dev.roundtrip.qa.logs;

import dev.roundtrip.api.questions.Analysis;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import dev.roundtrip.tables.Wording;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A file of times, products and questions, in any order. */
public final class QuestionLog {
  private static final int MAX_REPEATED = 20;
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final Column TIME =
      Column.named(
          "time",
          "timestamp",
          "datetime",
          "askedAt",
          "createdAt",
          "ts",
          "日時",
          "質問日時",
          "時刻",
          "時間",
          "質問時刻");
  private static final Column DATE = Column.named("date", "日付", "質問日", "年月日");
  private static final Column PRODUCT =
      Column.named("productId", "product", "sku", "itemId", "商品ID", "商品コード", "商品");
  private static final Column QUESTION =
      Column.named("question", "text", "message", "質問", "質問内容", "質問文");
  private static final Column MODEL = Column.named("model", "モデル");

  private record Key(String model, String productId, Question question) {}

  /** One question's askings so far. */
  private static final class Group {
    final Key key;
    long calledAt;
    int questions;
    int duplicates;
    final CallRange possible = new CallRange();

    Group(Key key) {
      this.key = key;
    }
  }

  private record Asking(long millis, Group group) {}

  private final Table table;
  private final ZoneId zone;
  private final Map<Key, Group> groups = new LinkedHashMap<>();
  private final List<Asking> askings = new ArrayList<>();
  private final Map<String, String> firstSpellings = new HashMap<>();
  private long skipped;

  private QuestionLog(Table table, ZoneId zone) {
    this.table = table;
    this.zone = zone;
  }

  /**
   * Reads a log and replays it.
   *
   * @param zone of the hours reported, and of the times in the file that name none
   */
  public static Analysis analyze(
      Path file, ReadOptions options, ZoneId zone, Duration lifetime, Wording wording) {
    Table table =
        Table.openEverySheet(
            file,
            options,
            List.of(TIME, DATE, PRODUCT, QUESTION, MODEL),
            List.of(List.of(TIME, QUESTION), List.of(DATE, QUESTION)));
    QuestionLog log = new QuestionLog(table, zone);
    table.scan(log::add, List.of(log::timeOf));
    if (log.askings.size() > 1 && log.askings.stream().allMatch(log::atMidnight)) {
      table.fault(LogPhrases.NO_CLOCK.with());
    }
    table.refuseIfFaulty();
    if (!table.has(PRODUCT)) {
      table.notes().add(LogPhrases.NO_PRODUCTS.with());
    }
    return log.replay(lifetime, wording);
  }

  private void add(Row row) {
    String text = row.optionalText(QUESTION).orElse("");
    Question question =
        new Question(text.codePointCount(0, text.length()) > Question.MAX_LENGTH ? "" : text);
    if (question.key().isEmpty()) {
      skipped++;
    } else {
      Key key = new Key(row.optionalText(MODEL).orElse(""), productOf(row), question);
      askings.add(new Asking(timeOf(row).toEpochMilli(), groups.computeIfAbsent(key, Group::new)));
    }
  }

  private String productOf(Row row) {
    if (row.has(PRODUCT)) {
      String id = row.id(PRODUCT);
      String first = firstSpellings.computeIfAbsent(Column.key(id), key -> id);
      if (!first.equals(id)) {
        row.note(LogPhrases.SPELT_TWICE.with(Row.shortened(id, 40), Row.shortened(first, 40)));
      }
      return id;
    }
    if (table.has(PRODUCT)) {
      row.note(LogPhrases.NO_PRODUCT.with());
    }
    return "";
  }

  private Instant timeOf(Row row) {
    if (!row.hasClock(TIME)) {
      return row.time(table.has(TIME) ? TIME : DATE, zone);
    }
    if (!table.has(DATE)) {
      throw row.invalid(TIME, LogPhrases.NO_DAY.with());
    }
    return row.time(DATE, TIME, zone);
  }

  private Analysis replay(Duration lifetime, Wording wording) {
    boolean secondsLost =
        askings.size() > 1 && askings.stream().allMatch(asking -> asking.millis() % MINUTE == 0);
    if (secondsLost) {
      table.notes().add(LogPhrases.NO_SECONDS.with());
    }
    askings.sort(Comparator.comparingLong(Asking::millis));
    Map<OffsetDateTime, Analysis.Hour> hours = new LinkedHashMap<>();
    long duplicates = 0;
    long withinOneSecond = 0;
    for (Asking asking : askings) {
      Group group = asking.group();
      long sinceCall = group.questions == 0 ? Long.MAX_VALUE : asking.millis() - group.calledAt;
      int duplicate = sinceCall < lifetime.toMillis() ? 1 : 0;
      if (duplicate == 0) {
        group.calledAt = asking.millis();
      }
      group.possible.add(asking.millis(), secondsLost ? MINUTE - 1 : 0, lifetime.toMillis());
      group.questions++;
      group.duplicates += duplicate;
      duplicates += duplicate;
      withinOneSecond += sinceCall < SECOND && !secondsLost ? duplicate : 0;
      OffsetDateTime hour = local(asking).truncatedTo(ChronoUnit.HOURS);
      hours.merge(hour, new Analysis.Hour(hour, 1, duplicate, 1 - duplicate), QuestionLog::sum);
    }
    return new Analysis(
        askings.size(),
        duplicates,
        withinOneSecond,
        askings.size() - duplicates,
        groups.values().stream().mapToLong(group -> group.possible.fewest()).sum(),
        groups.values().stream().mapToLong(group -> group.possible.most()).sum(),
        groups.size(),
        skipped,
        lifetime.toSeconds(),
        zone.getId(),
        List.copyOf(hours.values()),
        mostRepeated(),
        table.notes().sentences(wording));
  }

  private List<Analysis.Repeated> mostRepeated() {
    return groups.values().stream()
        .filter(group -> group.duplicates > 0)
        .sorted(Comparator.comparingInt(group -> -group.duplicates))
        .limit(MAX_REPEATED)
        .map(
            group ->
                new Analysis.Repeated(
                    group.key.productId(),
                    group.key.question().text(),
                    group.questions,
                    group.duplicates))
        .toList();
  }

  private static Analysis.Hour sum(Analysis.Hour one, Analysis.Hour other) {
    return new Analysis.Hour(
        one.hour(),
        one.questions() + other.questions(),
        one.duplicates() + other.duplicates(),
        one.calls() + other.calls());
  }

  private boolean atMidnight(Asking asking) {
    return local(asking).toLocalTime().equals(LocalTime.MIDNIGHT);
  }

  private OffsetDateTime local(Asking asking) {
    return OffsetDateTime.ofInstant(Instant.ofEpochMilli(asking.millis()), zone);
  }
}
