package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.kafka.FreshStart;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsReplay;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.topics.Kafka;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives a step's state from the record. The fold only files each event under its order, on disk.
 * {@link RunsReplay} then takes one order at a time, and the indexes are kept as a worker keeps
 * them.
 */
final class StepDeriver implements Deriver {
  /** No order id has a control character. */
  private static final char AFTER_ORDER = '\u001f';

  /** An event as its topic holds it. */
  @SuppressWarnings("ArrayRecordComponent") // It is only written and read, and never compared.
  record Filed(String step, byte[] event) {}

  /** What is written on one partition. */
  private record Tables(
      DerivedPartition partition, RunStore store, RestingOrders resting, OrderTimers open) {}

  private final Kafka kafka;
  private final RunRules rules;
  private final List<Tables> tables;
  private final StateTable<Filed> filed;
  private final Map<String, WireFormat<Event>> formats = new HashMap<>();

  /** The orders with an event that the step has yet to answer. There are only its lag's. */
  private final Set<String> behind = new HashSet<>();

  private long count;
  private boolean providerUsed;
  private Optional<Instant> lastEvent = Optional.empty();

  private StepDeriver(Kafka kafka, RunRules rules, List<DerivedPartition> partitions) {
    this.kafka = kafka;
    this.rules = rules;
    this.filed = partitions.get(0).scratch("filed", Filed.class);
    this.tables =
        partitions.stream()
            .map(
                each ->
                    new Tables(
                        each,
                        new RunStore(each),
                        new RestingOrders(rules.single(), each),
                        new OrderTimers(each)))
            .toList();
  }

  static Derivation<StepDeriver> of(Kafka kafka, RunRules rules, List<Topic<Event>> inputs) {
    Derivation<StepDeriver> derivation =
        Derivation.acrossPartitions(partitions -> new StepDeriver(kafka, rules, partitions));
    Stream.concat(inputs.stream(), Stream.of(Topics.of(rules.step())))
        .map(Topic::name)
        .distinct()
        .flatMap(name -> Topics.EVENTS.stream().filter(topic -> topic.name().equals(name)))
        .forEach(withBodies -> derivation.folds(withBodies, StepDeriver::file));
    inputs.forEach(topic -> derivation.resumes(topic, StepDeriver::unanswered));
    return StepEssence.comparedIn(FreshStart.ignoredIn(derivation));
  }

  private void file(Event event) {
    boolean own = event.step().equals(rules.step());
    if (own && lastEvent.filter(event.time()::isBefore).isEmpty()) {
      lastEvent = Optional.of(event.time());
    }
    if (own || rules.concerns(event)) {
      filed.putAway(
          event.orderId() + AFTER_ORDER + HexFormat.of().toHexDigits(count++),
          new Filed(event.step(), formatOf(event.step()).encode(event)));
    }
  }

  @Override
  public void folded() {
    List<Event> record = new ArrayList<>();
    filed
        .entries()
        .forEach(
            entry -> {
              Event event = formatOf(entry.getValue().step()).decode(entry.getValue().event());
              if (!record.isEmpty() && !record.get(0).orderId().equals(event.orderId())) {
                derive(record);
                record.clear();
              }
              record.add(event);
            });
    if (!record.isEmpty()) {
      derive(record);
    }
    for (Tables each : tables) {
      DerivedPartition partition = each.partition();
      Pause.derive(partition);
      KeySeeds.derive(partition, tables.size());
      ForgottenEffects.derive(partition, each.store());
      if (providerUsed) {
        ListingReader.noteProviderUsed(partition.table(StepWorker.CURSOR_TABLE));
      }
      ListingCursor.derive(
          partition, partition.table(StepWorker.CURSOR_TABLE), lastEvent, tables.size());
    }
  }

  private void derive(List<Event> record) {
    String orderId = record.get(0).orderId();
    Tables home = homeOf(orderId);
    Instant now = home.partition().now();
    Optional<Runs> derived = RunsReplay.of(rules, record, now);
    derived.ifPresent(runs -> keep(home, runs));
    if (record.stream().anyMatch(event -> wouldReact(derived.orElse(null), event, now))) {
      behind.add(orderId);
    }
  }

  private void keep(Tables home, Runs runs) {
    home.store().save(null, runs);
    home.store().forget(runs.orderId());
    home.resting().moved(null, runs.checkout());
    providerUsed |= rules.involvesProvider(runs);
    for (Run run : runs.all()) {
      if (rules.nextCall(runs, run, 0).isPresent()) {
        home.open().keep(RunId.of(run).key(), Optional.empty());
      }
    }
  }

  @Override
  public boolean mayOweAnswer(String orderId) {
    return behind.contains(orderId);
  }

  private boolean unanswered(Event event) {
    Tables home = homeOf(event.orderId());
    return wouldReact(
        home.store().find(event.orderId()).orElse(null), event, home.partition().now());
  }

  private boolean wouldReact(@Nullable Runs before, Event event, Instant now) {
    return rules.concerns(event)
        && rules.hear(before, event, now).filter(next -> !next.runs().equals(before)).isPresent();
  }

  private Tables homeOf(String orderId) {
    return tables.get(Kafka.partitionOf(orderId, tables.size()));
  }

  private WireFormat<Event> formatOf(String step) {
    return formats.computeIfAbsent(step, first -> kafka.format(Topics.of(step)));
  }
}
