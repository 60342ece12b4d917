package dev.roundtrip.topics;

import static dev.roundtrip.topics.AdminCalls.join;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Waits for Kafka, refuses topics that would lose or misroute events, and makes those missing. */
public final class TopicSetup {
  private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
  private static final int USUAL_REPLICAS = 3;
  private static final int PATIENCE_MS = 5000;
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final Kafka kafka;
  private final Settings settings;
  private final String address;

  public TopicSetup(Kafka kafka) {
    this.kafka = kafka;
    this.settings = kafka.settings();
    this.address = settings.text("kafka.bootstrap.servers");
  }

  /** The topics that services share. Returns how many partitions they have. */
  int prepareShared(int partitionsIfNew) {
    return onceKafkaIsUp(
        (admin, existing) -> {
          int partitions = partitions(admin, existing, partitionsIfNew);
          List<TopicPlan> plans = new ArrayList<>();
          for (Topic<?> topic : Topics.ALL) {
            plans.add(new TopicPlan(kafka.named(topic), topic.retention(), partitions));
          }
          plans.add(new TopicPlan(kafka.named(Topics.DEAD_LETTERS), Retention.BRIEF, 1));
          plans.add(new TopicPlan(kafka.named(Topics.SCHEMAS), Retention.LATEST, 1));
          prepare(admin, existing, plans);
          return partitions;
        });
  }

  /** One service's changelogs. Streams would make them too, but with the broker's defaults. */
  public void prepareOwn(List<TopicPlan> changelogs) {
    onceKafkaIsUp(
        (admin, existing) -> {
          prepare(admin, existing, changelogs);
          return changelogs;
        });
  }

  /** Does the work, from its start again for as long as Kafka cannot answer it. */
  public <T> T onceKafkaIsUp(Function<Admin, T> work) {
    return onceKafkaIsUp((admin, existing) -> work.apply(admin));
  }

  private <T> T onceKafkaIsUp(BiFunction<Admin, Set<String>, T> work) {
    while (true) {
      try (Admin admin = kafka.admin()) {
        return work.apply(
            admin, join(admin.listTopics(new ListTopicsOptions().timeoutMs(PATIENCE_MS)).names()));
      } catch (TopicExistsException anotherInstanceWasFirst) {
        LOG.debug("Another instance is making the topics");
      } catch (InvalidReplicationFactorException e) {
        LOG.warn("Waiting for more brokers: {}", e.getMessage());
      } catch (KafkaException e) {
        // A name such as kafka:9092 may not resolve until its container has started.
        if (!(e instanceof RetriableException) && !causes(e).contains("No resolvable bootstrap")) {
          throw unusable(e);
        }
        LOG.warn("Waiting for Kafka at {}. If it is up, check kafka.security.protocol.", address);
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private BadInputException unusable(KafkaException failure) {
    // Kafka quotes the words of a JAAS line that it cannot parse, and one may be a password.
    String why =
        causes(failure).contains("JAAS")
            ? "kafka.sasl.jaas.config is missing or malformed"
            : causes(failure);
    return new BadInputException(
        "Kafka at %s cannot be used: %s. Check the kafka.* settings.".formatted(address, why));
  }

  private static String causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.joining(": "));
  }

  private int partitions(Admin admin, Set<String> existing, int ifNew) {
    Optional<String> first =
        Topics.ALL.stream().map(kafka::named).filter(existing::contains).findFirst();
    boolean given = settings.isSet("topics.partitions");
    if (first.isEmpty()) {
      return given ? settings.count("topics.partitions") : ifNew;
    }
    int actual =
        requireNonNull(describe(admin, List.of(first.get())).get(first.get())).partitions().size();
    if (given && settings.count("topics.partitions") != actual) {
      throw new BadInputException(
          "%s has %d partitions, but topics.partitions is %s. %s"
              .formatted(
                  first.get(),
                  actual,
                  settings.text("topics.partitions"),
                  TopicPlan.HOW_TO_REPARTITION));
    }
    return actual;
  }

  private void prepare(Admin admin, Set<String> existing, List<TopicPlan> plans) {
    List<TopicPlan> present =
        plans.stream().filter(plan -> existing.contains(plan.name())).toList();
    if (!present.isEmpty()) {
      check(admin, present);
    }
    if (present.size() < plans.size()) {
      create(admin, plans.stream().filter(plan -> !present.contains(plan)).toList());
    }
  }

  private void check(Admin admin, List<TopicPlan> plans) {
    var configs = admin.describeConfigs(plans.stream().map(TopicSetup::resource).toList()).all();
    var topics = describe(admin, plans.stream().map(TopicPlan::name).toList());
    List<String> faults = new ArrayList<>();
    for (TopicPlan plan : plans) {
      Config config = requireNonNull(join(configs).get(resource(plan)));
      int partitions = requireNonNull(topics.get(plan.name())).partitions().size();
      faults.addAll(plan.faults(address, partitions, config));
      if (plan.erasesSlowly(config)) {
        LOG.warn(
            "Erased personal data may stay on the disks of {}. Set its max.compaction.lag.ms to a day.",
            plan.name());
      }
    }
    if (!faults.isEmpty()) {
      throw new BadInputException(
          "Roundtrip does not start on these topics, and has changed none of them.\n"
              + String.join("\n", faults));
    }
  }

  private void create(Admin admin, List<TopicPlan> plans) {
    int replicas =
        settings.isSet("topics.replicas")
            ? settings.count("topics.replicas")
            : Math.min(USUAL_REPLICAS, join(admin.describeCluster().nodes()).size());
    String why = "topics.create is false";
    if (settings.flag("topics.create")) {
      try {
        join(
            admin.createTopics(plans.stream().map(plan -> plan.toCreate(replicas)).toList()).all());
        return;
      } catch (AuthorizationException | PolicyViolationException e) {
        why = "Kafka does not let Roundtrip make them (" + e.getMessage() + ")";
      }
    }
    throw new BadInputException(
        plans.stream()
            .map(plan -> plan.createCommand(address, replicas))
            .collect(Collectors.joining("\n", "Topics are missing, and " + why + ". Run:\n", "")));
  }

  private static Map<String, TopicDescription> describe(Admin admin, List<String> names) {
    return join(admin.describeTopics(names).allTopicNames());
  }

  private static ConfigResource resource(TopicPlan plan) {
    return new ConfigResource(ConfigResource.Type.TOPIC, plan.name());
  }
}
