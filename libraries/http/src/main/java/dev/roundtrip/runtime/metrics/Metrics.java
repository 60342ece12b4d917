package dev.roundtrip.runtime.metrics;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One process's metrics. Each instance speaks only of the partitions that it owns. */
public final class Metrics {
  private static final Duration MAX_WAIT = Duration.ofSeconds(3);

  private final PrometheusMeterRegistry kept =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final List<Supplier<CompletableFuture<List<Reading>>>> sources =
      new CopyOnWriteArrayList<>();

  /** For meters that are updated as things happen. */
  public MeterRegistry meters() {
    return kept;
  }

  /** Adds readings that are to hand. */
  public void onScrape(Supplier<List<Reading>> source) {
    sources.add(() -> completedFuture(source.get()));
  }

  /** Adds readings made from parts, such as each partition's. If a part fails, none are given. */
  public <P> void onScrape(
      Supplier<List<CompletableFuture<P>>> ask, Function<List<P>, List<Reading>> merge) {
    sources.add(() -> all(ask.get()).thenApply(merge));
  }

  /** Prometheus's text format. A stalled service does not keep the others' readings back. */
  public CompletionStage<String> scrape() {
    return all(sources.stream()
            .map(
                source ->
                    source
                        .get()
                        .exceptionally(moved -> List.of())
                        .completeOnTimeout(List.of(), MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS))
            .toList())
        .thenApplyAsync(parts -> text(parts.stream().flatMap(List::stream)) + kept.scrape());
  }

  private static String text(Stream<Reading> readings) {
    record Series(String name, List<String> labels) {}
    PrometheusMeterRegistry now = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new JvmMemoryMetrics().bindTo(now);
    Map<Series, Double> sums =
        readings.collect(
            Collectors.toMap(
                each -> new Series(each.name(), each.labels()), Reading::value, Double::sum));
    sums.forEach(
        (series, value) -> {
          Tags labels = Tags.of(series.labels().toArray(String[]::new));
          if (series.name().endsWith("_total")) {
            now.counter(series.name(), labels).increment(value);
          } else {
            Gauge.builder(series.name(), () -> value).tags(labels).register(now);
          }
        });
    return now.scrape();
  }

  private static <P> CompletableFuture<List<P>> all(List<CompletableFuture<P>> parts) {
    return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> parts.stream().map(CompletableFuture::join).toList());
  }
}
