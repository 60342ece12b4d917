package dev.roundtrip.audit.topics;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;

/**
 * One of the shop's topics.
 *
 * @param offsets how many it spans; transaction markers take one each, so it holds fewer records
 * @param keeps {@code for ever}, {@code latest of each key}, or so many days
 * @param trimmed whether its oldest records have been removed
 */
public record TopicSummary(
    String topic, int partitions, long offsets, String keeps, boolean trimmed) {
  public static List<TopicSummary> list(Cluster cluster) {
    List<String> names = cluster.topics();
    Map<String, List<Span>> spans =
        cluster.spans(names).stream()
            .collect(Collectors.groupingBy(span -> span.partition().topic()));
    Map<ConfigResource, Config> configs =
        cluster.await(
            cluster
                .admin()
                .describeConfigs(names.stream().map(TopicSummary::resource).toList())
                .all());
    List<TopicSummary> topics = new ArrayList<>();
    for (String name : names) {
      List<Span> parts = requireNonNull(spans.get(name));
      topics.add(
          new TopicSummary(
              name,
              parts.size(),
              parts.stream().mapToLong(Span::size).sum(),
              keeps(requireNonNull(configs.get(resource(name)))),
              parts.stream().anyMatch(span -> span.start() > 0)));
    }
    return topics;
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  private static String keeps(Config config) {
    if (config.get("cleanup.policy").value().equals("compact")) {
      return "latest of each key";
    }
    long millis = Long.parseLong(config.get("retention.ms").value());
    long bytes = Long.parseLong(config.get("retention.bytes").value());
    Duration time = Duration.ofMillis(millis);
    String age =
        millis < 0
            ? "for ever"
            : time.toDays() > 1 ? time.toDays() + " days" : time.toMinutes() + " minutes";
    return bytes < 0 ? age : age + ", up to " + bytes + " bytes a partition";
  }
}
