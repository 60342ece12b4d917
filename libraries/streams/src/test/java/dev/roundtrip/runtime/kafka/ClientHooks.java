package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** Lets a test act at an exact moment inside Streams' clients. Each hook is for one topic. */
public final class ClientHooks
    implements ProducerInterceptor<byte[], byte[]>, ConsumerInterceptor<byte[], byte[]> {
  /** Runs once, with the transactional id, after a write is acknowledged and before its commit. */
  static final Map<String, Consumer<String>> BEFORE_COMMIT = new ConcurrentHashMap<>();

  /** Runs for each changelog record that has been fetched, before a store gets it. */
  static final Map<String, Consumer<ConsumerRecord<byte[], byte[]>>> ON_RESTORE =
      new ConcurrentHashMap<>();

  private String transactionalId = "";

  static Settings in(Settings settings) {
    return settings
        .with("kafka.producer.interceptor.classes", ClientHooks.class.getName())
        .with("kafka.restore.consumer.interceptor.classes", ClientHooks.class.getName());
  }

  @Override
  public void configure(Map<String, ?> config) {
    transactionalId = String.valueOf(config.get("transactional.id"));
  }

  @Override
  public void onAcknowledgement(RecordMetadata written, Exception failure) {
    Consumer<String> hook = BEFORE_COMMIT.remove(written.topic());
    if (hook != null) {
      hook.accept(transactionalId);
    }
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
    records.forEach(record -> ON_RESTORE.getOrDefault(record.topic(), none -> {}).accept(record));
    return records;
  }

  @Override
  public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
    return record;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}
}
