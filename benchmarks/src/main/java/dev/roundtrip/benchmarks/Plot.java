package dev.roundtrip.benchmarks;

import dev.roundtrip.benchmarks.load.Figures;
import dev.roundtrip.benchmarks.load.Load;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Results as an SVG picture: throughput and p99 latency side by side, a line for each series. */
final class Plot {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

  private static final int PANEL = 440;
  private static final int LEFT = 64;
  private static final int WIDTH = 340;
  private static final int TOP = 44;
  private static final int BOTTOM = 264;
  private static final int LEGEND = 324;
  private static final int LINE = 18;

  private final StringBuilder svg = new StringBuilder();
  private final Map<String, List<Result>> series = new LinkedHashMap<>();
  private final List<Load> loads;

  private Plot(List<Result> results) {
    results.forEach(
        result -> series.computeIfAbsent(result.series(), name -> new ArrayList<>()).add(result));
    this.loads =
        results.stream()
            .map(Result::load)
            .distinct()
            .sorted(Comparator.comparing(Load::loop).thenComparing(Load::level))
            .toList();
  }

  static String of(List<Result> results) {
    return new Plot(results).draw();
  }

  private String draw() {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>",
        2 * PANEL, LEGEND + LINE * series.size());
    add("<title>Throughput and p99 latency at each load</title>");
    add("<rect width='100%%' height='100%%' fill='white'/>");
    panel(LEFT, "Answered a second", Figures::perSecond);
    panel(PANEL + LEFT, "p99 latency, ms", Figures::p99Ms);
    int number = 0;
    for (String name : series.keySet()) {
      int y = LEGEND + LINE * number;
      add("<path d='M%d %d h28' %s/>", LEFT, y - 4, stroke(number++));
      text(LEFT + 36, y, "start", name);
    }
    add("</svg>");
    return svg.toString();
  }

  private void panel(int left, String title, ToDoubleFunction<Figures> value) {
    double highest =
        series.values().stream()
            .flatMap(List::stream)
            .map(Result::figures)
            .mapToDouble(value)
            .max()
            .orElse(0);
    double step = roundStep(Math.max(highest, 5) / 5);
    long steps = (long) (highest / step) + 1;
    double scale = (BOTTOM - TOP) / (steps * step);
    add("<text x='%d' y='24' font-weight='bold'>%s</text>", left, title);
    for (int tick = 0; tick <= steps; tick++) {
      double y = BOTTOM - tick * step * scale;
      add("<path d='M%d %.1f h%d' stroke='#ddd'/>", left, y, WIDTH);
      text(left - 8, y + 4, "end", Result.rounded("%,.0f", tick * step));
    }
    for (Load load : loads) {
      text(x(left, load), BOTTOM + LINE, "middle", Result.rounded("%,.0f", load.level()));
      text(x(left, load), BOTTOM + 2 * LINE - 4, "middle", load.loop().unit());
    }
    int number = 0;
    for (List<Result> line : series.values()) {
      StringJoiner points = new StringJoiner(" ");
      for (Result result :
          line.stream().sorted(Comparator.comparing(each -> loads.indexOf(each.load()))).toList()) {
        double x = x(left, result.load());
        double y = BOTTOM - value.applyAsDouble(result.figures()) * scale;
        points.add(String.format(Locale.ROOT, "%.1f,%.1f", x, y));
        add("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", x, y, colour(number));
      }
      add("<polyline points='%s' fill='none' %s/>", points, stroke(number++));
    }
  }

  private double x(int left, Load load) {
    return left + WIDTH * (loads.indexOf(load) + 0.5) / loads.size();
  }

  /** The first of 1, 2, 5, 10, 20 and so on that is at least {@code rough}. */
  private static double roundStep(double rough) {
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    return power
        * IntStream.of(1, 2, 5).filter(factor -> factor * power >= rough).findFirst().orElse(10);
  }

  private static String colour(int number) {
    return COLOURS.get(number % COLOURS.size());
  }

  private static String stroke(int number) {
    return "stroke='%s' stroke-width='2'%s"
        .formatted(colour(number), number < COLOURS.size() ? "" : " stroke-dasharray='5'");
  }

  private void text(double x, double y, String anchor, String text) {
    add(
        "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>",
        x, y, anchor, text.replace("&", "&amp;").replace("<", "&lt;"));
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
