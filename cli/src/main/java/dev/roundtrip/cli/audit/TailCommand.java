package dev.roundtrip.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.audit.topics.MessageFilter;
import dev.roundtrip.audit.topics.Tail;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.Terminal;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip topics tail}. */
@Command(
    name = "tail",
    description = "Show events, decoded and merged, with causes before effects.",
    sortOptions = false)
final class TailCommand implements Callable<Integer> {
  private static final int USUAL_COUNT = 20;
  private static final int MAX_COUNT = 100_000;
  private static final int MAX_DETAIL = 200;
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSXXX", Locale.ROOT);

  /** A line leaves these of an event's fields to {@code --json}. */
  private static final Set<String> ROUTINE =
      Set.of("sequence", "signal", "standing", "route", "context", "stockSequence");

  @Option(names = "--order", paramLabel = "ID", description = "All of one order's events.")
  @Nullable String orderId;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      split = ",",
      description = "Only these, such as Charged,Refunded.")
  List<String> types = new ArrayList<>();

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      split = ",",
      description = "Such as stock (the orders' five event topics).")
  List<String> topics = new ArrayList<>();

  @Mixin PeriodOptions periodOptions = new PeriodOptions();

  @Option(
      names = {"-n", "--last"},
      paramLabel = "N",
      description = "How many of the latest (20).")
  @Nullable Integer last;

  @Option(names = "--from-start", description = "All, from the oldest.")
  boolean fromStart;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on as events are committed.")
  boolean follow;

  @Mixin CommonOptions common = new CommonOptions();

  private boolean printed;

  @Override
  public Integer call() {
    Period period = periodOptions.period();
    if (last != null && (last < 1 || last > MAX_COUNT || fromStart)) {
      throw new BadInputException(
          "Give either --from-start, or --last with a number from 1 to " + MAX_COUNT + ".");
    }
    Consumer<Message> print = message -> print(message, period);
    try (Cluster cluster = new Cluster(common.settings());
        Tail tail = new Tail(cluster, new MessageFilter(topics, orderId, types, period))) {
      if (last == null && (fromStart || orderId != null || period.from() != null)) {
        tail.fromStart(print, this::stillRead);
      } else {
        tail.latest(requireNonNullElse(last, USUAL_COUNT)).forEach(print);
      }
      tail.follow(print, () -> follow && stillRead());
    } finally {
      common.out().flush();
    }
    if (!printed) {
      common.err().println("No record matches.");
    }
    return ExitStatus.FINE;
  }

  /** Flushes what has been printed, and so finds out if a reader such as {@code head} has gone. */
  private boolean stillRead() {
    return !common.out().checkError();
  }

  private void print(Message message, Period period) {
    printed = true;
    Terminal.addLine(
        common.out(), common.json() ? CommonOptions.jsonOf(message) : line(message, period));
  }

  private static String line(Message message, Period period) {
    String line =
        "%s  %-10s  %-9s  %-17s  %-26s %s"
            .formatted(
                CLOCK.format(message.time().atZone(period.zone())),
                Objects.toString(message.key(), "-"),
                requireNonNullElse(message.step(), "-"),
                message.type(),
                message.position(),
                detail(message));
    return Terminal.safe(line.stripTrailing());
  }

  private static Object units(Object line) {
    return line instanceof Map<?, ?> fields
        ? fields.get("quantity") + " × " + fields.get("sku")
        : line;
  }

  private static String detail(Message message) {
    Map<Object, Object> shown = new LinkedHashMap<>(message.data());
    if (shown.get("context") instanceof Map<?, ?> context) {
      if (context.get("part") instanceof Map<?, ?> part) {
        shown.put("part", part.get("id"));
      }
      if (context.containsKey("share")) {
        shown.put("warehouse", context.get("warehouse"));
      }
    }
    if (shown.remove("event") instanceof Map<?, ?> own) {
      shown.putAll(own);
    }
    if (message.step() != null) {
      shown.keySet().removeAll(ROUTINE);
    }
    shown.computeIfPresent(
        "cause",
        (name, cause) ->
            cause instanceof Map<?, ?> parts
                ? parts.get("step") + ":" + parts.get("reason")
                : cause);
    shown.computeIfPresent(
        "lines",
        (name, lines) ->
            lines instanceof List<?> each ? each.stream().map(TailCommand::units).toList() : lines);
    String text = shown.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    return text.codePointCount(0, text.length()) > MAX_DETAIL
        ? text.substring(0, text.offsetByCodePoints(0, MAX_DETAIL)) + "…"
        : text;
  }
}
