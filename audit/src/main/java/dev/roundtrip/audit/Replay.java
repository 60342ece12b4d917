package dev.roundtrip.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.books.AuditedEvent;
import dev.roundtrip.audit.books.Charge;
import dev.roundtrip.audit.books.Checks;
import dev.roundtrip.audit.books.EventChain;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.Movement;
import dev.roundtrip.audit.books.OrderAccount;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.Reconciliation;
import dev.roundtrip.audit.books.StockLedger;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.audit.log.History;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One run of an audit, in three passes: sort the events by order, judge each order on its whole
 * chain of events, then recount the stock in each warehouse's own sequence. It trades temporary
 * disk space for memory that does not grow with the history.
 */
final class Replay {
  /** How much is decoded at once, on all cores. */
  private static final int BATCH_BYTES = 1024 * 1024;

  /** In front of each spooled value: its place in the cut's extents, and its offset. */
  private static final int HEADER_BYTES = Integer.BYTES + Long.BYTES;

  private final History history;
  private final Cut cut;
  private final Scope scope;
  private final Period period;
  private final Instant asOf;
  private final ScanProgress progress;
  private final Function<String, Optional<DisregardedRecord>> onRecord;
  private final Decoder decoder;
  private final @Nullable Reconciliation reconciliation;
  private final Map<TopicPartition, Integer> extentNumbers = new HashMap<>();
  private final List<Topic<?>> extentTopics = new ArrayList<>();
  private final SummaryCounts counts = new SummaryCounts();
  private final ExternalSort eventsByOrder = new ExternalSort();
  private final ExternalSort movements = new ExternalSort();
  private final ExternalSort charges = new ExternalSort();
  private final ExternalSort orders = new ExternalSort();
  private long events;

  Replay(
      History history,
      Scope scope,
      ScanProgress progress,
      Function<String, Optional<DisregardedRecord>> onRecord) {
    this.history = history;
    this.onRecord = onRecord;
    this.scope = scope;
    this.progress = progress;
    cut = history.cut();
    period = scope.period();
    asOf = scope.at() != null && scope.at().isBefore(cut.takenAt()) ? scope.at() : cut.takenAt();
    decoder = new Decoder(history.schemas());
    reconciliation = scope.provider() == null ? null : new Reconciliation(scope.provider(), period);
    for (Cut.Extent extent : cut.extents()) {
      extentNumbers.put(
          new TopicPartition(extent.topic(), extent.partition()), extentTopics.size());
      extentTopics.add(cut.topic(extent.topic()));
    }
  }

  Audit run() {
    Instant stockUntil =
        Stream.of(period.to(), scope.at())
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(Instant.MAX);
    StockLedger stockLedger = new StockLedger(period, stockUntil, counts::add);
    try (eventsByOrder;
        movements) {
      history
          .alterations()
          .forEach(what -> gap(Finding.Kind.ARCHIVE_ALTERED, Phrase.of("altered", what)));
      if (history.alterations().isEmpty()) {
        checkNothingIsTrimmed();
        history.read(progress, this::sort);
        inBatches(
            "Checking orders", eventsByOrder, batch -> batch.parallelStream().forEach(this::judge));
        inBatches(
            "Counting stock",
            movements,
            batch ->
                batch.parallelStream()
                    .flatMap(List::stream)
                    .map(item -> Json.read(item.bytes(), Movement.class))
                    .toList()
                    .forEach(stockLedger::record));
        if (reconciliation != null) {
          reconciliation.unrecorded().forEach(counts::add);
        }
      }
    } catch (RuntimeException e) {
      charges.close();
      orders.close();
      throw e;
    }
    return new Audit(
        counts.summary(period, asOf, events, stockLedger.levels(), cut), charges, orders);
  }

  private void checkNothingIsTrimmed() {
    for (Topic<?> topic : Cut.TOPICS) {
      if (!extentTopics.contains(topic)) {
        gap(Finding.Kind.HISTORY_TRIMMED, Phrase.of("noTopic", cut.prefix() + topic.name()));
      }
    }
    for (Cut.Extent extent : cut.extents()) {
      if (extent.start() > 0) {
        gap(
            Finding.Kind.HISTORY_TRIMMED,
            Phrase.of("trimmed", extent.topic(), extent.partition(), extent.start()));
      }
    }
  }

  private void sort(ConsumerRecord<String, byte[]> record) {
    events++;
    int number =
        requireNonNull(extentNumbers.get(new TopicPartition(record.topic(), record.partition())));
    byte[] value = requireNonNullElse(record.value(), new byte[0]);
    if (!extentTopics.get(number).name().equals(Topics.STOCK.name())) {
      byte[] item = new byte[HEADER_BYTES + value.length];
      ByteBuffer.wrap(item).putInt(number).putLong(record.offset()).put(value);
      eventsByOrder.add(Objects.hashCode(record.key()), item);
      return;
    }
    try {
      Movement.of(
              decoder.decode(Topics.STOCK, value),
              Position.of(record),
              record.offset() < cut.extents().get(number).firm())
          .ifPresent(this::spool);
    } catch (CorruptRecordException e) {
      unreadable(
          Position.of(record),
          Disregards.fingerprint(Topics.STOCK, Objects.hashCode(record.key()), value),
          e);
    }
  }

  /** Hands over the spool's items in groups of one key, never splitting a group. */
  private void inBatches(
      String stage, ExternalSort spool, Consumer<List<List<ExternalSort.Item>>> work) {
    List<List<ExternalSort.Item>> batch = new ArrayList<>();
    List<ExternalSort.Item> group = List.of();
    long bytes = 0;
    long done = 0;
    for (ExternalSort.Item item : spool) {
      if (group.isEmpty() || group.get(0).key() != item.key()) {
        if (bytes > BATCH_BYTES) {
          work.accept(batch);
          progress.report(stage, done, spool.size());
          batch.clear();
          bytes = 0;
        }
        group = new ArrayList<>();
        batch.add(group);
      }
      group.add(item);
      bytes += item.bytes().length;
      done++;
    }
    work.accept(batch);
    progress.report(stage, done, done);
  }

  /** Orders whose ids have the same hash come together. */
  private void judge(List<ExternalSort.Item> items) {
    Map<String, List<AuditedEvent>> byOrder = new HashMap<>();
    for (ExternalSort.Item item : items) {
      ByteBuffer header = ByteBuffer.wrap(item.bytes());
      int number = header.getInt();
      Cut.Extent extent = cut.extents().get(number);
      Position position = new Position(extent.topic(), extent.partition(), header.getLong());
      Topic<?> topic = extentTopics.get(number);
      byte[] value = Arrays.copyOfRange(item.bytes(), HEADER_BYTES, item.bytes().length);
      try {
        Event event = (Event) decoder.decode(topic, value);
        if (event.orderId().hashCode() != item.key()) {
          throw new CorruptRecordException("its key is not its order's id");
        }
        byOrder
            .computeIfAbsent(event.orderId(), id -> new ArrayList<>())
            .add(new AuditedEvent(event, position, position.offset() < extent.firm()));
      } catch (CorruptRecordException e) {
        unreadable(position, Disregards.fingerprint(topic, item.key(), value), e);
      }
    }
    byOrder.values().forEach(entries -> judge(EventChain.of(entries)));
  }

  private void judge(EventChain whole) {
    Movement.of(whole).forEach(this::spool);
    EventChain chain = scope.at() == null ? whole : whole.before(scope.at());
    boolean inPeriod = chain.touches(period);
    chain.flaws().stream().filter(flaw -> inPeriod || flaw.kind().isGap()).forEach(counts::add);
    if (chain.entries().isEmpty()) {
      return;
    }
    OrderAccount order = new OrderAccount(chain, asOf);
    if (reconciliation != null) {
      reconciliation.tickOff(order).forEach(counts::add);
    }
    if (inPeriod) {
      List<Finding> faults = Checks.faultsOf(order);
      faults.forEach(counts::add);
      enter(order, faults.isEmpty());
    }
  }

  private void enter(OrderAccount order, boolean sound) {
    OrderState state = order.state();
    if (period.contains(state.placedAt())) {
      counts.placed(state);
      counts.add(state.currency(), Totals.ofUncharged(state));
      orders.add(state.placedAt().toEpochMilli(), Json.bytes(state));
    }
    if (sound && state.open()) {
      counts.open(state);
    }
    counts.add(state.currency(), Totals.ofRefunds(order.refundedIn(period)));
    for (Charge charge : Checks.chargesOf(order)) {
      if (period.contains(charge.time())) {
        counts.add(charge.currency(), Totals.of(charge));
        charges.add(charge.time().toEpochMilli(), Json.bytes(charge));
      }
    }
  }

  private void spool(Movement movement) {
    movements.add(movement.sequence(), Json.bytes(movement));
  }

  private void unreadable(Position position, String fingerprint, CorruptRecordException why) {
    Optional<DisregardedRecord> recorded = onRecord.apply(fingerprint);
    if (recorded.isPresent()) {
      counts.disregard(recorded.get().foundAt(position));
    } else if (scope.disregarded().contains(position.toString())) {
      counts.disregard(DisregardedRecord.onRequest(position));
    } else {
      counts.add(
          new Finding(
              Finding.Kind.UNREADABLE_RECORD,
              null,
              Phrase.of("unreadable", String.valueOf(why.getMessage())),
              position));
    }
  }

  private void gap(Finding.Kind kind, Phrase detail) {
    counts.add(new Finding(kind, null, detail, null));
  }
}
