package dev.roundtrip.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.topics.DeadLetter;
import dev.roundtrip.audit.topics.DeadLetters;
import dev.roundtrip.audit.topics.Lag;
import dev.roundtrip.audit.topics.TopicSummary;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip topics}. */
@Command(
    name = "topics",
    description = "Read Kafka directly, even while the services are down.",
    subcommands = TailCommand.class)
public final class TopicsCommand {
  @Command(name = "list", description = "List the shop's topics.")
  int list(@Mixin CommonOptions common) {
    List<TopicSummary> topics = ask(common, TopicSummary::list);
    TextTable table = new TextTable("TOPIC", "PARTITIONS", "OFFSETS", "KEEPS").alignRight(1, 2);
    topics.forEach(
        topic ->
            table.row(
                topic.topic(),
                topic.partitions(),
                Words.number(topic.offsets()),
                topic.keeps(),
                topic.trimmed() ? "(trimmed)" : ""));
    return print(common, "topics", topics, table, "There are no topics.");
  }

  @Command(name = "lag", description = "Show how far behind each service is.")
  int lag(@Mixin CommonOptions common) {
    List<Lag> lags = ask(common, Lag::list);
    TextTable table =
        new TextTable("SERVICE", "RUNNING", "LAG", "OLDEST", "BEHIND ON").alignRight(1, 2);
    lags.stream()
        .collect(Collectors.groupingBy(Lag::group, TreeMap::new, Collectors.toList()))
        .forEach(
            (group, partitions) ->
                table.row(
                    group,
                    partitions.get(0).members(),
                    Words.number(partitions.stream().mapToLong(Lag::lag).sum()),
                    partitions.stream()
                        .map(Lag::since)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .map(TopicsCommand::age)
                        .orElse(""),
                    partitions.stream()
                        .filter(each -> each.lag() > 0)
                        .map(each -> each.topic() + "-" + each.partition())
                        .collect(Collectors.joining(", "))));
    return print(common, "lag", lags, table, "No service has read from this Kafka yet.");
  }

  @Command(
      name = "dead-letters",
      description = "Show the records that services could not read, or send one again.")
  int deadLetters(
      @Mixin CommonOptions common,
      @Option(
              names = "--resend",
              paramLabel = "NUMBER",
              description = "Write this one to its topic again, if it can now be read.")
          @Nullable Long resend) {
    if (resend != null) {
      Position copy = ask(common, cluster -> new DeadLetters(cluster).resend(resend));
      if (common.json()) {
        common.printJson(copy);
      } else {
        common.out().println("Sent again, to " + copy + ".");
      }
      return ExitStatus.FINE;
    }
    List<DeadLetter> letters = ask(common, cluster -> new DeadLetters(cluster).list());
    TextTable table =
        new TextTable("NUMBER", "AGE", "RECORD", "KEY", "BYTES", "READERS", "ERROR")
            .alignRight(0, 4);
    letters.forEach(
        letter ->
            table.row(
                letter.number(),
                age(letter.time()),
                letter.origin(),
                requireNonNullElse(letter.key(), ""),
                letter.bytes(),
                String.join(", ", letter.readers()),
                letter.resent() == null ? letter.error() : "sent again, to " + letter.resent()));
    return print(common, "deadLetters", letters, table, "There are no dead letters.");
  }

  private static <T> T ask(CommonOptions common, Function<Cluster, T> question) {
    try (Cluster cluster = new Cluster(common.settings())) {
      return question.apply(cluster);
    }
  }

  private static int print(
      CommonOptions common, String name, List<?> rows, TextTable table, String ifNone) {
    if (common.json()) {
      common.printJson(Map.of(name, rows));
    } else {
      table.printOr(ifNone, common.out());
    }
    return ExitStatus.FINE;
  }

  private static String age(Instant time) {
    return Words.span(Duration.between(time, SteadyClock.now()));
  }
}
