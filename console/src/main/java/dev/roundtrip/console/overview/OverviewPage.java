package dev.roundtrip.console.overview;

import dev.roundtrip.api.orders.OrderHistory;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.audit.topics.Lag;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.base.Sums;
import dev.roundtrip.console.kafka.KafkaReader;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.console.web.Chart;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.schemas.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first screen: what is wrong, if anything, and then the figures. */
public record OverviewPage(
    Fetch<OrderOverview> orders,
    Fetch<OrderHistory> history,
    int hours,
    Fetch<StockTotals> stock,
    Map<String, Fetch<StepStatus>> steps,
    Fetch<Usage> answers,
    Fetch<Allowance> allowance,
    Optional<Fetch<List<Lag>>> lag,
    List<Backlog> backlogs) {
  public static final List<String> HOURS = List.of("1", "6", "24");

  private static final int BARS = 60;
  private static final Duration RECENT_ANSWERS = Duration.ofMinutes(15);

  public static void addTo(Site site, KafkaReader kafka, List<String> usualRoute) {
    site.page(Section.OVERVIEW, visit -> visit.show("overview", read(visit, kafka, usualRoute)));
    site.form(
        "/console/pause",
        Access.OPERATE,
        visit -> {
          String step = visit.input().id("step");
          visit.services().step(step).pause();
          return visit.done("overview.paused", visit.words().name("step", step));
        });
    site.form(
        "/console/resume",
        Access.OPERATE,
        visit -> {
          String step = visit.input().id("step");
          visit.services().step(step).resume();
          return visit.done("overview.resumed", visit.words().name("step", step));
        });
  }

  private static OverviewPage read(Visit visit, KafkaReader kafka, List<String> usualRoute) {
    Services services = visit.services();
    int hours = Integer.parseInt(visit.input().choice("hours", HOURS));
    Fetch<OrderOverview> orders = services.orders().glance();
    Fetch<OrderHistory> history = services.orders().history(Duration.ofHours(hours));
    Fetch<StockTotals> stock = services.inventory().totals();
    Fetch<Usage> answers = services.costs().usageSince(SteadyClock.now().minus(RECENT_ANSWERS));
    Fetch<Allowance> allowance = services.costs().allowance();

    Map<String, Fetch<StepStatus>> steps = new LinkedHashMap<>();
    Consumer<String> ask =
        step -> {
          if (!step.equals(Route.INVENTORY)) {
            steps.computeIfAbsent(step, name -> services.step(name).health());
          }
        };
    usualRoute.forEach(ask);
    // The order service may know of steps that the console's own settings do not.
    orders
        .value()
        .ifPresent(
            glance -> {
              glance.route().forEach(ask);
              glance.waiting().forEach(wait -> ask.accept(wait.step()));
            });
    // Last, so that the measurement it starts does not slow the services' answers.
    Optional<Fetch<List<Lag>>> lag = kafka.lag();
    List<Backlog> backlogs =
        Backlog.of(lag.flatMap(Fetch::value).orElse(List.of()), kafka::serviceOf);
    return new OverviewPage(
        orders, history, hours, stock, steps, answers, allowance, lag, backlogs);
  }

  public List<Diagnosis.Alert> alerts(Words words) {
    return new Diagnosis(this, words, SteadyClock.now()).alerts();
  }

  /** Whether orders have waited for this step for longer than they should. */
  public boolean slow(String step) {
    return Diagnosis.slowWait(this, step, SteadyClock.now()).isPresent();
  }

  /** As the order service counts them, since it is the one that lists them. */
  public long heldUpBy(String step, StepStatus health) {
    return orders.value().map(glance -> glance.heldUpBy(step)).orElse((long) health.open());
  }

  /** Whether any order's money is still to come. A shop that only charges at checkout has none. */
  public boolean hasUnpaid() {
    return orders
        .value()
        .filter(
            all -> !(all.awaited().isEmpty() && all.authorised().isEmpty() && all.due().isEmpty()))
        .isPresent();
  }

  /** What may have been charged. Until a charge's deadline, only payment knows of the silence. */
  public Map<String, Long> inDoubt() {
    return Sums.byKey(
        orders.value().map(OrderOverview::inDoubt).orElse(Map.of()),
        Optional.ofNullable(steps.get(Route.PAYMENT))
            .flatMap(Fetch::value)
            .map(StepStatus::unanswered)
            .orElse(Map.of()));
  }

  public boolean modelFailing() {
    return answers.value().filter(recent -> recent.errors() * 10 > recent.questions()).isPresent();
  }

  public Chart chart(Words words) {
    Duration bar = Duration.ofHours(hours).dividedBy(BARS);
    Instant end = SteadyClock.now().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
    List<Instant> starts =
        IntStream.range(0, BARS)
            .mapToObj(at -> end.minus(bar.multipliedBy(BARS - (long) at)))
            .toList();
    List<Chart.Series> series =
        Stream.of("PENDING", "COMPLETED", "FAILED", "CANCELLED")
            .map(
                status ->
                    new Chart.Series(
                        words.say("chart." + status),
                        status.toLowerCase(Locale.ROOT),
                        starts.stream()
                            .map(
                                start ->
                                    history
                                        .get()
                                        .reached(
                                            OrderStatus.valueOf(status), start, start.plus(bar)))
                            .toList()))
            .toList();
    List<String> labels =
        starts.stream().map(start -> words.format("minute", start.atZone(words.zone()))).toList();
    return new Chart(words.say("overview.chart"), labels, series, true, 0);
  }
}
