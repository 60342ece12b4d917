package dev.roundtrip.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A PromQL query that is shipped in {@code deploy}.
 *
 * @param caption the legend or the alert's summary, which may quote labels
 */
record MetricQuery(String expression, String caption) {
  /** Prometheus adds these to all that it scrapes. */
  private static final List<String> TARGET_LABELS = List.of("instance", "job");

  static List<MetricQuery> ofDashboard() throws IOException {
    return Json.read(Files.readAllBytes(Path.of("../deploy/grafana.json")), JsonNode.class)
        .findParents("expr")
        .stream()
        .map(each -> new MetricQuery(each.get("expr").asText(), each.path("legendFormat").asText()))
        .toList();
  }

  static List<MetricQuery> ofAlerts() throws IOException {
    return Stream.of(Files.readString(Path.of("../deploy/alerts.yml")).split("- alert:"))
        .skip(1)
        .map(
            rule ->
                new MetricQuery(
                    found("(?s)expr:(.*?)\\n *\\w+: ", rule).get(0),
                    found("summary:(.*)", rule).get(0)))
        .toList();
  }

  /** Each metric must be in the scrape, with each label that is selected, grouped by or shown. */
  void assertServedIn(String scrape) {
    List<String> grouped = found("\\w+", String.join(",", found("by \\((.*?)\\)", expression)));
    List<String> shown = found("\\{\\{ *(?:\\$labels\\.)?(\\w+)", caption);
    if (Pattern.compile("\\b(sum|max|min|avg|count)\\b").matcher(expression).find()) {
      assertThat(shown).as("The labels that %s shows", this).isSubsetOf(grouped);
    }
    List<String> selectors = found("roundtrip_\\w+(?:\\{.*?})?", expression);
    assertThat(selectors).as("The metrics of %s", this).isNotEmpty();
    for (String selector : selectors) {
      String metric = found("\\w+", selector).get(0);
      List<String> needed =
          Stream.of(labelsIn(selector), grouped, shown)
              .flatMap(List::stream)
              .filter(label -> !TARGET_LABELS.contains(label))
              .toList();
      assertThat(found("(?m)^" + metric + "[{ ].*", scrape))
          .as("The series of %s, which need the labels %s for %s", metric, needed, this)
          .isNotEmpty()
          .allMatch(series -> labelsIn(series).containsAll(needed));
    }
  }

  private static List<String> labelsIn(String series) {
    return found("(\\w+) *[=!][=~]? *\"", series);
  }

  /** Each match, or its group if the pattern has one. */
  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(match -> match.group(match.groupCount()))
        .toList();
  }
}
