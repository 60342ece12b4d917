package dev.roundtrip.audit.topics;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How far one service is behind on one partition.
 *
 * @param members the service's running stream threads; none means that it is down
 * @param lag in offsets, and zero when only transaction markers are left
 * @param since the time of the oldest record that waits
 */
public record Lag(
    String group,
    int members,
    String topic,
    int partition,
    long committed,
    long end,
    long lag,
    @Nullable Instant since) {
  /** How many offsets are searched for the oldest waiting record. */
  private static final int PEEK = 100;

  public static List<Lag> list(Cluster cluster) {
    List<Span> spans = cluster.spans(cluster.topics());
    List<String> groups =
        cluster
            .await(cluster.admin().listGroups(ListGroupsOptions.forConsumerGroups()).all())
            .stream()
            .map(GroupListing::groupId)
            .filter(group -> group.startsWith(cluster.kafka().named("")))
            // Such a group only records a changelog's id.
            .filter(group -> !group.endsWith("-changelog"))
            .toList();
    List<Lag> lags = new ArrayList<>();
    try (Scanner scanner = new Scanner(cluster)) {
      new TreeMap<>(cluster.await(cluster.admin().describeConsumerGroups(groups).all()))
          .values()
          .forEach(group -> lags.addAll(of(group, unread(cluster, group, spans), scanner)));
    }
    return lags;
  }

  /** What is left of each partition that the group has read or been given. */
  private static List<Span> unread(
      Cluster cluster, ConsumerGroupDescription group, List<Span> spans) {
    Map<TopicPartition, Long> committed = new HashMap<>();
    group
        .members()
        .forEach(
            member ->
                member
                    .assignment()
                    .topicPartitions()
                    .forEach(partition -> committed.put(partition, 0L)));
    cluster
        .await(
            cluster
                .admin()
                .listConsumerGroupOffsets(group.groupId())
                .partitionsToOffsetAndMetadata())
        .forEach(
            (partition, offset) -> committed.put(partition, offset == null ? 0 : offset.offset()));
    return spans.stream()
        .filter(span -> committed.containsKey(span.partition()))
        .map(span -> span.from(committed.getOrDefault(span.partition(), 0L)))
        .toList();
  }

  private static List<Lag> of(ConsumerGroupDescription group, List<Span> unread, Scanner scanner) {
    Map<TopicPartition, Instant> oldest = new HashMap<>();
    scanner.read(
        unread.stream().map(span -> span.until(span.start() + PEEK)).toList(),
        record ->
            oldest.putIfAbsent(
                new TopicPartition(record.topic(), record.partition()),
                Instant.ofEpochMilli(record.timestamp())));
    List<Lag> lags = new ArrayList<>();
    for (Span span : unread) {
      Instant since = oldest.get(span.partition());
      lags.add(
          new Lag(
              group.groupId(),
              group.members().size(),
              span.partition().topic(),
              span.partition().partition(),
              span.start(),
              span.end(),
              since == null && span.size() <= PEEK ? 0 : span.size(),
              since));
    }
    return lags;
  }
}
