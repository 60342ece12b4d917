package dev.roundtrip.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.WireFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/**
 * The shop's Kafka: how to reach it, what its topics are called and how their values are written.
 */
public final class Kafka {
  /** Four times the largest request body, so that any order fits every topic and changelog. */
  public static final int MAX_RECORD_BYTES = WireFormat.MAX_BYTES;

  private static final int USUAL_PARTITIONS = 6;

  private final Settings settings;
  private final String prefix;
  private final PublishedSchemas registry;
  private final FinishedFormat finishedFormat;
  private final Map<Topic<?>, WireFormat<?>> formats = new ConcurrentHashMap<>();
  private int partitions;

  public Kafka(Settings settings) {
    KafkaClock.install();
    this.settings = settings;
    this.prefix = settings.optional("topics.prefix").orElse("");
    if (!prefix.matches("[A-Za-z0-9._-]{0,100}")) {
      throw settings.invalid(
          "topics.prefix", "up to 100 letters, digits, dots, hyphens and underscores");
    }
    this.registry = new PublishedSchemas(this);
    this.finishedFormat = new FinishedFormat(this, registry);
  }

  public Settings settings() {
    return settings;
  }

  /** A topic's or a consumer group's name with the shop's prefix. */
  public String named(String name) {
    return prefix + name;
  }

  public String named(Topic<?> topic) {
    return named(topic.name());
  }

  /** It is known once {@link #prepareTopics} has returned. */
  public FinishedFormat finishedFormat() {
    return finishedFormat;
  }

  public SchemaRegistry registry() {
    return registry;
  }

  /** Every release's schemas in order of id, newer ones too. It waits a few seconds for Kafka. */
  public List<ReleasedSchemas.Entry> schemasOfAllReleases() {
    return registry.ofAllReleases();
  }

  @SuppressWarnings("unchecked") // Each format is stored under its own topic.
  public <V> WireFormat<V> format(Topic<V> topic) {
    return (WireFormat<V>) formats.computeIfAbsent(topic, each -> new WireFormat<>(each, registry));
  }

  /**
   * Waits for Kafka, makes the topics that are missing, and returns how many partitions each has.
   */
  public int prepareTopics() {
    return prepareTopics(USUAL_PARTITIONS);
  }

  /** The same, with the number to use if there are no topics yet and no setting gives one. */
  public synchronized int prepareTopics(int partitionsIfNew) {
    if (partitions == 0) {
      int prepared = new TopicSetup(this).prepareShared(partitionsIfNew);
      registry.publish(prepared);
      finishedFormat.join();
      partitions = prepared;
    }
    return partitions;
  }

  /**
   * For a tool that copies the topics and writes nothing. It refuses half a restore, a newer
   * release's installation, and another registry than the one whose ids the records carry.
   */
  public void requireReadable() {
    registry.requireReadable();
    if (finishedFormat.refresh() > Formats.CURRENT) {
      throw new BadInputException(Formats.tooNew("This installation", finishedFormat.get()));
    }
  }

  PublishedSchemas published() {
    return registry;
  }

  /** The partition that Kafka's producers choose for a key. */
  public static int partitionOf(String key, int partitions) {
    return partitions == 1 ? 0 : Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % partitions;
  }

  /** The {@code kafka.*} settings, for any client. */
  public Map<String, Object> clientConfig() {
    Map<String, Object> config = new HashMap<>();
    config.put("bootstrap.servers", settings.text("kafka.bootstrap.servers"));
    config.put("enable.metrics.push", false);
    config.putAll(settings.under("kafka."));
    return config;
  }

  public Admin admin() {
    return Admin.create(clientConfig());
  }

  /** A consumer of committed records that joins no group, and so moves no offsets. */
  public KafkaConsumer<String, byte[]> reader() {
    return reader(Map.of());
  }

  public KafkaConsumer<String, byte[]> reader(Map<String, Object> tuning) {
    Map<String, Object> config = clientConfig();
    config.putAll(tuning);
    config.remove("group.id");
    config.put("isolation.level", "read_committed");
    config.put("enable.auto.commit", false);
    config.put("allow.auto.create.topics", false);
    config.put("auto.offset.reset", "earliest");
    return new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
  }

  /** A producer for writes that are part of no transaction. */
  public KafkaProducer<String, byte[]> writer() {
    return writer(Map.of());
  }

  public KafkaProducer<String, byte[]> writer(Map<String, Object> tuning) {
    Map<String, Object> config = clientConfig();
    config.putAll(tuning);
    config.put("acks", "all");
    config.put("max.request.size", MAX_RECORD_BYTES);
    return new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
  }
}
