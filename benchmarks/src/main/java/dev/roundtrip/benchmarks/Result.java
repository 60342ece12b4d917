package dev.roundtrip.benchmarks;

import dev.roundtrip.benchmarks.load.Figures;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.cli.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of a benchmark.
 *
 * @param series the workload, which names the row's line in a plot
 * @param memoryMb the servers' resident memory after the run, if the benchmark started them
 * @param findings what the check of the books found wrong
 */
record Result(
    String series, Load load, Figures figures, @Nullable Long memoryMb, List<String> findings) {
  boolean sound() {
    return findings.isEmpty() && figures.errors() == 0;
  }

  static void print(List<Result> results, PrintWriter out) {
    TextTable table =
        new TextTable(
                "Workload",
                "Load",
                "A second",
                "p50 ms",
                "p99 ms",
                "Max ms",
                "429s",
                "Errors",
                "Memory MB",
                "Driver CPU",
                "Books")
            .alignRight(1, 2, 3, 4, 5, 6, 7, 8, 9);
    for (Result result : results) {
      Figures figures = result.figures();
      table.row(
          result.series(),
          result.load(),
          rounded("%,.0f", figures.perSecond()),
          rounded("%,.1f", figures.p50Ms()),
          rounded("%,.1f", figures.p99Ms()),
          rounded("%,.0f", figures.maxMs()),
          figures.refused(),
          figures.errors(),
          Objects.toString(result.memoryMb(), "-"),
          rounded("%.0f%%", figures.driverCpu() * 100),
          result.findings().isEmpty() ? "balanced" : "WRONG");
    }
    table.print(out);
    results.forEach(result -> result.findings().forEach(out::println));
  }

  static String rounded(String format, double number) {
    return String.format(Locale.ROOT, format, number);
  }
}
