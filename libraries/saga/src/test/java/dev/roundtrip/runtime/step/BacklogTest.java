package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Terms;
import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many buyers' time is up at once, while the provider's one place is taken. */
class BacklogTest {
  /** Calls are sent by the real clock, by which no hold may have expired. */
  private static final Instant START = Instant.parse("2100-01-01T00:00:00Z");

  private static final int BUYERS = 100;
  private static final Duration DEADLINE = Duration.ofSeconds(5);
  private static final Duration OVERDUE = Duration.ofSeconds(20);
  private static final Instant PAY_BY = START.plusSeconds(30);
  private static final Instant LAPSES_AT = START.plusSeconds(48);
  private static final Duration HOLD = Duration.ofSeconds(60);

  private final List<String> buyers = IntStream.range(0, BUYERS).mapToObj(i -> "b" + i).toList();
  private final CompletableFuture<Outcome> inTheWay = new CompletableFuture<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<Event> published = new ArrayList<>();
  private Provider provider;
  private Stage<StepWorker> stage;
  private TestTopology service;

  @BeforeEach
  void everyBuyersTimeIsUp(@TempDir Path state) {
    StepPolicy policy =
        new StepPolicy(
            (milestone, context, settlement) -> new Charged("pi_1", 5000L),
            List.of(Route.INVENTORY),
            Set.of(),
            false,
            false,
            true,
            StepPolicy.Division.NONE);
    provider =
        new Provider(
            Route.PAYMENT,
            policy,
            new Paid(),
            (orderId, partition, revision, cache) -> {},
            new PromptTopic(TestTopology.KAFKA));
    Timing timing = new Timing(DEADLINE, Duration.ofMinutes(5), OVERDUE);
    stage = StepService.stage(TestTopology.KAFKA, Route.PAYMENT, policy, timing, provider);
    service = new TestTopology(state, List.of(stage), START);
    reserve("card", Terms.Capture.DISPATCH);
    buyers.forEach(id -> reserve(id, Terms.Capture.CHECKOUT));
    until(() -> count(Standing.AWAITING) == BUYERS + 1);
    prompt("card");
    until(() -> count(Standing.DONE) == 1);
    calls.clear();
    service.pass(Duration.ofSeconds(30));
    until(() -> calls.size() == 1);
  }

  @AfterEach
  void stop() {
    service.close();
    provider.close();
  }

  @Test
  void buyersWhoPaidAreFoundHoweverLongTheirLookQueuesAndCapturesAndPromptsGoFirst() {
    service.pass(DEADLINE.multipliedBy(2));
    assertThat(count(Standing.IN_DOUBT)).isZero();
    assertThat(status().open()).isLessThan(BUYERS);
    prompt("b50");

    inTheWay.complete(new Outcome.Done(Map.of()));

    until(() -> count(Standing.DONE) == BUYERS + 2);
    assertThat(calls.subList(1, 4)).containsSubsequence("look b50", "capture card");
  }

  @Test
  void whenTheHoldsExpireTheRestAreBarredInTurnWithNoAlarm() {
    service.pass(HOLD);
    buyers.forEach(id -> service.send(fromInventory(id, Signal.GAVE_UP, Terms.Capture.CHECKOUT)));
    service.pass(OVERDUE.multipliedBy(2));
    assertThat(count(Standing.IN_DOUBT)).isEqualTo(BUYERS);
    assertThat(status().open()).isLessThan(BUYERS);
    assertThat(published).noneMatch(event -> Standing.STILL_IN_DOUBT.equals(event.trouble()));

    inTheWay.complete(new Outcome.Refused("refused", "canceled"));

    until(() -> count(Standing.CLOSED) == BUYERS);
    assertThat(published).noneMatch(event -> Standing.STILL_IN_DOUBT.equals(event.trouble()));
  }

  private void reserve(String id, Terms.Capture capture) {
    Order order =
        new Order(id, List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", null, null, null);
    service.send(Topics.ORDER_DETAILS, id, Details.asPlaced(order));
    service.send(fromInventory(id, Signal.DONE, capture));
  }

  private static Event fromInventory(String id, Signal signal, Terms.Capture capture) {
    boolean done = signal == Signal.DONE;
    Event e =
        TestTopology.event(id, Route.INVENTORY, done ? 1 : 2, signal, new Reserved(List.of(), 1L));
    Context context =
        new Context(5000, "JPY", "main", START, null, Map.of())
            .under(new Terms(Terms.Mode.BUYER, capture, null, PAY_BY, null))
            .heldUntil(PAY_BY.plus(HOLD));
    return new Event(
        id,
        e.step(),
        e.sequence(),
        null,
        e.time(),
        e.type(),
        signal,
        e.standing(),
        null,
        null,
        e.route(),
        e.cause(),
        context,
        e.body());
  }

  private void prompt(String id) {
    service.ask(
        stage,
        worker -> {
          worker.prompted(id);
          return id;
        });
  }

  private StepStatus status() {
    return service.ask(stage, worker -> worker.status(false));
  }

  private long count(Standing standing) {
    published.addAll(service.published(Topics.PAYMENTS));
    return published.stream().filter(event -> event.standing() == standing).count();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> {
              service.pass(Duration.ofMillis(1));
              return condition.call();
            });
  }

  private final class Paid implements Step {
    @Override
    public CompletionStage<Outcome> prepare(Work work, Order order) {
      return new Outcome.Open(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> execute(Work work, Order order) {
      throw new AssertionError("the buyer pays");
    }

    @Override
    public CompletionStage<Outcome> lookUp(Work work) {
      calls.add("look " + work.orderId());
      return work.context().capturesAtDispatch()
          ? new Outcome.Authorised(Map.of(), LAPSES_AT).now()
          : inTheWay.copy();
    }

    @Override
    public CompletionStage<Outcome> capture(Work work) {
      calls.add("capture " + work.orderId());
      return new Outcome.Done(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> compensate(Work work) {
      throw new AssertionError("nothing was taken");
    }

    @Override
    public Limits limits() {
      return new Limits(Integer.MAX_VALUE, 1);
    }
  }
}
