package dev.roundtrip.benchmarks;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code benchmarks/run orders}. */
@Command(
    name = "orders",
    description = "Measure orders from placing to their end. It starts dev, unless given --url.")
final class OrdersBenchmark extends Benchmark {
  private static final long PLENTY = 1_000_000_000;
  private static final int MAX_LINES = 10_000;
  private static final int WARMUP_CONNECTIONS = 512;
  private static final int STOCKING_CONNECTIONS = 256;
  private static final int FILLING_CONNECTIONS = 1024;
  private static final int FILLING_SKUS = 1000;
  private static final Pattern RANGE = Pattern.compile("([1-9][0-9]{0,4})(?:-([1-9][0-9]{0,4}))?");

  /** Where orders draw their SKUs. */
  enum Stock {
    SPREAD,
    HOT
  }

  @Option(
      names = "--stock",
      split = ",",
      paramLabel = "KIND",
      defaultValue = "spread,hot",
      description = "spread, or hot: one SKU in every order (both).")
  List<Stock> stocks = new ArrayList<>();

  @Option(
      names = "--latency",
      split = ",",
      paramLabel = "MS",
      defaultValue = "0",
      description = "How long the providers take (0).")
  List<Integer> latencies = new ArrayList<>();

  @Option(
      names = "--lines",
      paramLabel = "N[-N]",
      description = "Lines of an order (${DEFAULT-VALUE}).")
  String lines = "1-3";

  @Option(names = "--skus", paramLabel = "N", description = "SKUs to draw from (${DEFAULT-VALUE}).")
  int skus = 1000;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses the orders (${DEFAULT-VALUE}).")
  int seed = 1;

  @Option(
      names = "--apart",
      arity = "0..1",
      fallbackValue = "1",
      paramLabel = "N",
      description = "Run the broker, the sandbox and N instances (1) of each service as processes.")
  @Nullable Integer apart;

  @Override
  int instancesApart() {
    return apart == null ? 0 : Benchmarks.atLeast(1, "--apart", apart);
  }

  @Override
  List<Integer> usualConnections() {
    return List.of(1, 64, 512, 2048);
  }

  @Override
  void checkOptions() {
    latencies.forEach(latency -> Benchmarks.atLeast(0, "--latency", latency));
    Workload unused = workload(Stock.SPREAD);
  }

  private Workload workload(Stock stock) {
    Matcher range = RANGE.matcher(lines);
    int fewest = range.matches() ? Integer.parseInt(range.group(1)) : 0;
    int most = fewest == 0 || range.group(2) == null ? fewest : Integer.parseInt(range.group(2));
    if (fewest == 0 || most < fewest || most > MAX_LINES) {
      throw new BadInputException(
          "--lines is %s. Use a number from 1 to %d, or a range such as 1-3."
              .formatted(lines, MAX_LINES));
    }
    return new Workload(
        Workload.newPrefix(),
        seed,
        Benchmarks.atLeast(1, "--skus", skus),
        fewest,
        most,
        stock == Stock.HOT);
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads)
      throws IOException, InterruptedException {
    requireSandbox(server);
    long[] onHand = new long[skus];
    Arrays.fill(onHand, PLENTY);
    if (warmup > 0) {
      Workload workload = workload(Stock.SPREAD);
      Load load =
          new Load(Load.Loop.CLOSED, Math.min(WARMUP_CONNECTIONS, MAX_LINES / workload.maxLines()));
      place(driver, workload, onHand, load, warmup);
    }
    try {
      for (int latency : latencies) {
        slowProvidersTo(server, latency);
        for (Stock stock : stocks) {
          for (Load load : loads) {
            Workload workload = workload(stock);
            Driver.Run run = place(driver, workload, onHand, load, seconds);
            report(
                "%s, %d ms providers".formatted(stock.name().toLowerCase(Locale.ROOT), latency),
                load,
                run.figures(),
                new Bookkeeper(server).check(workload, run.accepted(), onHand, true).examples());
          }
        }
      }
    } finally {
      slowProvidersTo(server, 0);
    }
  }

  private static Driver.Run place(
      Driver driver, Workload workload, long[] onHand, Load load, int seconds) {
    driver.deliver("inventory", STOCKING_CONNECTIONS, workload.stock(onHand)).await();
    return driver.measure(
        "order", load, Duration.ofSeconds(seconds), order -> workload.place(order).waiting());
  }

  /** Places so many orders, and waits until each has ended. */
  static Workload fill(Driver driver, int orders) {
    Workload workload = new Workload(Workload.newPrefix(), 1, FILLING_SKUS, 1, 3, false);
    long[] onHand = new long[FILLING_SKUS];
    Arrays.fill(onHand, PLENTY);
    driver.deliver("inventory", STOCKING_CONNECTIONS, workload.stock(onHand)).await();
    var placing = IntStream.range(0, orders).mapToObj(order -> workload.place(order).waiting());
    driver.deliver("order", FILLING_CONNECTIONS, placing).await();
    return workload;
  }

  /** Anywhere else, the orders would buy real labels. */
  static void requireSandbox(Settings server) {
    for (String step : List.of(Route.PAYMENT, Route.SHIPPING)) {
      if (!Client.of(server, step).call(StepApi.STATUS.of(step)).sandbox()) {
        throw new BadInputException(
            "The %s step does not use the sandbox, so nothing was placed.".formatted(step));
      }
    }
  }

  private static void slowProvidersTo(Settings server, int latencyMs) {
    FaultSettings faults = new FaultSettings();
    if (latencyMs > 0) {
      faults.latency("charge", latencyMs).latency("refund", latencyMs).latency("label", latencyMs);
    }
    Client.of(server, "sandbox").call(FaultApi.REPLACE.with(faults));
  }
}
