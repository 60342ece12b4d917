package dev.roundtrip.audit.log;

import dev.roundtrip.schemas.SchemaRegistry;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The committed records of the event topics and the stock topic, up to a fixed end. */
public interface History {
  Cut cut();

  SchemaRegistry schemas();

  /** Why these are not the records that were stored, if they are not. */
  default List<String> alterations() {
    return List.of();
  }

  /** Hands over every record, in no particular order. */
  void read(ScanProgress progress, Consumer<ConsumerRecord<String, byte[]>> reader);
}
