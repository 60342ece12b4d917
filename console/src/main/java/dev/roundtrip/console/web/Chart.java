package dev.roundtrip.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Json;
import java.util.List;

/**
 * Counts over time, as charts.js draws them and as a table spells them out.
 *
 * @param top the least height of the axis, so that two charts can share a scale
 */
public record Chart(
    String title, List<String> labels, List<Series> series, boolean stacked, long top) {
  /** One row of counts. {@code look} names its colour and pattern in charts.js. */
  public record Series(String name, String look, List<Long> values) {}

  public String json() {
    return new String(Json.bytes(this), UTF_8);
  }

  public boolean blankAt(int index) {
    return series.stream().allMatch(each -> each.values().get(index) == 0);
  }
}
