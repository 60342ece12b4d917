package dev.roundtrip.topics;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Retention;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * How one topic must be set up, and what is wrong with one that somebody else has made.
 *
 * @param name with the shop's prefix
 */
public record TopicPlan(String name, Retention retention, int partitions) {
  static final String HOW_TO_REPARTITION =
      "To change the number, or if partitions were added, run roundtrip backup and then roundtrip restore --partitions under a new topics.prefix: see \"Changing the number of partitions\" in docs/backup.md.";

  private static final String DAY_MS = Long.toString(Duration.ofDays(1).toMillis());
  private static final String TIMESTAMPS = "message.timestamp.type";
  private static final Duration LEAST_BRIEF = Duration.ofDays(7);
  private static final Duration AS_GOOD_AS_FOREVER = Duration.ofDays(100 * 365);
  private static final Duration SLOWEST_ERASURE = Duration.ofDays(30);

  /** A setting whose value would do harm, and the value that does not. */
  private record Fault(String key, String right, String harm) {}

  /** Why no service runs on a topic that has been given more partitions. */
  public static String repartitioned(String topic, int before, int now) {
    return "%s has %d partitions, and its records were written to %d, so an order's events would reach a worker that does not know it. %s"
        .formatted(topic, now, before, HOW_TO_REPARTITION);
  }

  NewTopic toCreate(int replicas) {
    return new NewTopic(name, partitions, (short) replicas).configs(config(replicas));
  }

  /** The command that makes it, for a shop that makes its own topics. */
  String createCommand(String kafka, int replicas) {
    return "kafka-topics.sh --bootstrap-server %s --create --topic %s --partitions %d --replication-factor %d"
            .formatted(kafka, name, partitions, replicas)
        + config(replicas).entrySet().stream()
            .map(setting -> " --config " + setting.getKey() + "=" + setting.getValue())
            .collect(Collectors.joining());
  }

  /** Each way in which the topic would lose or misroute records, with its cure. */
  List<String> faults(String kafka, int actualPartitions, Config actual) {
    List<String> faults = new ArrayList<>();
    if (actualPartitions != partitions) {
      faults.add(
          "%s has %d partitions and needs %d, or one order's events would reach different workers. If it is empty, delete it and start again. %s"
              .formatted(name, actualPartitions, partitions, HOW_TO_REPARTITION));
    }
    for (Fault fault : faultsOf(actual)) {
      faults.add(
          "%s has %s=%s, which %s. Run: kafka-configs.sh --bootstrap-server %s --alter --topic %1$s --add-config %2$s=%s"
              .formatted(
                  name,
                  fault.key(),
                  value(actual, fault.key()),
                  fault.harm(),
                  kafka,
                  fault.right()));
    }
    return faults;
  }

  /** Whether erased personal data could stay on Kafka's disks for more than a month. */
  boolean erasesSlowly(Config actual) {
    return retention == Retention.ERASABLE
        && number(actual, "max.compaction.lag.ms", 0) > SLOWEST_ERASURE.toMillis();
  }

  private List<Fault> faultsOf(Config actual) {
    List<Fault> faults = new ArrayList<>();
    String policy = value(actual, "cleanup.policy");
    long keptMs = number(actual, "retention.ms", -1);
    Duration needed = retention == Retention.BRIEF ? LEAST_BRIEF : AS_GOOD_AS_FOREVER;
    boolean expires = keptMs >= 0 && keptMs < needed.toMillis();
    boolean capped = number(actual, "retention.bytes", -1) >= 0;
    if (retention == Retention.LATEST || retention == Retention.ERASABLE) {
      if (!policy.contains("compact") || (policy.contains("delete") && (expires || capped))) {
        faults.add(
            new Fault("cleanup.policy", "compact", "does not keep just each key's newest record"));
      }
    } else {
      if (policy.contains("compact")) {
        faults.add(new Fault("cleanup.policy", "delete", "drops all but each key's last event"));
      }
      if (expires) {
        String right = requireNonNull(cleanup().get("retention.ms"));
        faults.add(new Fault("retention.ms", right, "deletes events that are still needed"));
      }
      if (capped) {
        faults.add(new Fault("retention.bytes", "-1", "deletes events that are still needed"));
      }
    }
    if (number(actual, "max.message.bytes", Kafka.MAX_RECORD_BYTES) < Kafka.MAX_RECORD_BYTES) {
      String right = Integer.toString(Kafka.MAX_RECORD_BYTES);
      faults.add(new Fault("max.message.bytes", right, "is too small for the largest order"));
    }
    if (retention == Retention.ERASABLE && value(actual, TIMESTAMPS).equals("LogAppendTime")) {
      faults.add(new Fault(TIMESTAMPS, "CreateTime", "drops the times that records are found by"));
    }
    if (value(actual, "unclean.leader.election.enable").equals("true")) {
      faults.add(new Fault("unclean.leader.election.enable", "false", "can drop committed events"));
    }
    return faults;
  }

  private Map<String, String> config(int replicas) {
    Map<String, String> config = new TreeMap<>(cleanup());
    config.put("max.message.bytes", Integer.toString(Kafka.MAX_RECORD_BYTES));
    config.put("min.insync.replicas", replicas >= 3 ? "2" : "1");
    config.put("segment.bytes", Integer.toString(128 * 1024 * 1024));
    config.put("unclean.leader.election.enable", "false");
    return config;
  }

  private Map<String, String> cleanup() {
    String fortnightMs = Long.toString(Duration.ofDays(14).toMillis());
    return switch (retention) {
      case FOREVER ->
          Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1");
      case LATEST -> Map.of("cleanup.policy", "compact");
      case ERASABLE ->
          Map.of(
              "cleanup.policy",
              "compact",
              "max.compaction.lag.ms",
              DAY_MS,
              "segment.ms",
              DAY_MS,
              TIMESTAMPS,
              "CreateTime");
      case BRIEF ->
          Map.of(
              "cleanup.policy",
              "delete",
              "retention.ms",
              fortnightMs,
              "retention.bytes",
              "-1",
              "segment.ms",
              DAY_MS);
    };
  }

  /** A hosted Kafka leaves out the settings that it does not let anyone change. */
  private static String value(Config config, String key) {
    return Optional.ofNullable(config.get(key)).map(ConfigEntry::value).orElse("");
  }

  private static long number(Config config, String key, long ifAbsent) {
    return value(config, key).isEmpty() ? ifAbsent : Long.parseLong(value(config, key));
  }
}
