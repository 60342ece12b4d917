package dev.roundtrip.topics;

import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.Topics;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the instances of earlier releases among the members of the services' consumer groups.
 *
 * <p>An instance puts its format into its {@code group.instance.id}; one without is of format 1. A
 * client id would not do, because Kafka keeps the old one when a static member is replaced.
 */
public final class OlderInstances {
  private static final Pattern MARK = Pattern.compile("-format([0-9]{1,9})-[0-9]+$");
  private static final String APPLICATIONS = "[^.]+-service|order-webhooks|qa";

  private OlderInstances() {}

  /** The {@code group.instance.id} with this release's format. Streams adds the thread's number. */
  public static String mark(Object instanceId) {
    return instanceId + "-format" + Formats.CURRENT;
  }

  /** Each one's group and host. This blocks. */
  public static List<String> in(Kafka kafka) {
    Pattern ours = Pattern.compile(Pattern.quote(kafka.named("")) + "(" + APPLICATIONS + ")");
    try (Admin admin = kafka.admin()) {
      List<String> groups =
          AdminCalls.join(admin.listGroups().all()).stream()
              .filter(group -> group.protocol().equals("consumer"))
              .map(GroupListing::groupId)
              .filter(ours.asMatchPredicate())
              .toList();
      return AdminCalls.join(admin.describeConsumerGroups(groups).all()).values().stream()
          .filter(group -> !readsOnlyOthersTopics(group, kafka))
          .flatMap(
              group ->
                  group.members().stream()
                      .filter(member -> formatOf(member) < Formats.CURRENT)
                      .map(
                          member ->
                              group.groupId() + " on " + member.host().replaceFirst("^/", "")))
          .sorted()
          .toList();
    }
  }

  /** Under a short prefix, another application's group may be named like one of ours. */
  private static boolean readsOnlyOthersTopics(ConsumerGroupDescription group, Kafka kafka) {
    List<String> read =
        group.members().stream()
            .flatMap(member -> member.assignment().topicPartitions().stream())
            .map(TopicPartition::topic)
            .toList();
    return !read.isEmpty() && Topics.ALL.stream().map(kafka::named).noneMatch(read::contains);
  }

  private static int formatOf(MemberDescription member) {
    Matcher mark = MARK.matcher(member.groupInstanceId().orElse(""));
    return mark.find() ? Integer.parseInt(mark.group(1)) : Formats.FIRST;
  }
}
