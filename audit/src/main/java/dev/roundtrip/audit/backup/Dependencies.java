package dev.roundtrip.audit.backup;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.log.CausesFirst;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Which of some records cannot be kept without which others. A record needs:
 *
 * <ul>
 *   <li>its cause, and the event before it in its series;
 *   <li>all that the same decision wrote, which has the same key and timestamp;
 *   <li>if a warehouse wrote it, all that the warehouse had written until then, on any partition.
 * </ul>
 */
final class Dependencies {
  /** The topics whose records are about an order or a warehouse. */
  static final List<Topic<?>> TOPICS =
      Stream.concat(Cut.TOPICS.stream(), Stream.of(Topics.ORDER_DETAILS, Topics.ORDER_NOTICES))
          .toList();

  private static final String STOCK_SEQUENCE = "stockSequence";

  private record Decision(@Nullable String key, long timestamp) {}

  private record StockChange(String warehouse, long sequence) {}

  /** One record: the names by which others need it, and the names of those that it needs. */
  private static final class Node {
    final long offset;
    final long timestamp;
    final List<Object> names = new ArrayList<>();
    final List<Object> needs = new ArrayList<>();
    @Nullable String warehouse;

    Node(long offset, long timestamp) {
      this.offset = offset;
      this.timestamp = timestamp;
    }

    void goesWith(Object name) {
      names.add(name);
      needs.add(name);
    }

    void changesStock(String in, long sequence) {
      goesWith(new StockChange(in, sequence));
      needs.add(new StockChange(in, sequence - 1));
    }
  }

  private final Decoder decoder;
  private final Map<TopicPartition, List<Node>> kept = new HashMap<>();
  private final Set<Object> dropped = new HashSet<>();
  private final Map<String, Long> warehousesDroppedFrom = new HashMap<>();

  Dependencies(Decoder decoder) {
    this.decoder = decoder;
  }

  /** Each partition's records must come in their order. */
  void add(Topic<?> topic, ConsumerRecord<String, byte[]> record) {
    Node node = new Node(record.offset(), record.timestamp());
    node.goesWith(new Decision(record.key(), record.timestamp()));
    Object value = decode(topic, record);
    if (value instanceof Event event) {
      node.names.add(event.id());
      node.needs.addAll(CausesFirst.predecessors(event));
      if (topic.equals(Topics.INVENTORY)) {
        node.warehouse = event.context().warehouse();
        if (event.body() instanceof GenericRecord body && body.hasField(STOCK_SEQUENCE)) {
          node.changesStock(node.warehouse, (Long) body.get(STOCK_SEQUENCE));
        }
      }
    } else if (value instanceof StockEvent stock) {
      node.warehouse = stock.getWarehouse();
      node.changesStock(node.warehouse, stock.getSequence());
    }
    kept.computeIfAbsent(
            new TopicPartition(record.topic(), record.partition()), first -> new ArrayList<>())
        .add(node);
  }

  private @Nullable Object decode(Topic<?> topic, ConsumerRecord<String, byte[]> record) {
    try {
      return Cut.TOPICS.contains(topic) ? decoder.decode(topic, record.value()) : null;
    } catch (CorruptRecordException namesNothing) {
      return null;
    }
  }

  /** The latest ends, at or before these, before which no record needs one that comes after. */
  Map<TopicPartition, Long> closedWithin(Map<TopicPartition, Long> bounds) {
    Map<TopicPartition, Long> ends = new HashMap<>(bounds);
    for (boolean moved = true; moved; ) {
      moved = false;
      for (var partition : kept.entrySet()) {
        List<Node> nodes = partition.getValue();
        long end = requireNonNull(ends.get(partition.getKey()));
        int whole = 0;
        while (whole < nodes.size() && nodes.get(whole).offset < end && isWhole(nodes.get(whole))) {
          whole++;
        }
        if (whole < nodes.size()) {
          ends.put(partition.getKey(), Math.min(end, nodes.get(whole).offset));
          drop(nodes.subList(whole, nodes.size()));
          moved = true;
        }
      }
    }
    return ends;
  }

  private boolean isWhole(Node node) {
    return Collections.disjoint(dropped, node.needs)
        && (node.warehouse == null
            || node.timestamp < warehousesDroppedFrom.getOrDefault(node.warehouse, Long.MAX_VALUE));
  }

  private void drop(List<Node> nodes) {
    for (Node node : nodes) {
      dropped.addAll(node.names);
      if (node.warehouse != null) {
        warehousesDroppedFrom.merge(node.warehouse, node.timestamp, Math::min);
      }
    }
    nodes.clear();
  }
}
