package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.Released;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepTopologyTest {
  /** Calls are sent by the real clock, by which no hold may have expired. */
  private static final Instant START = Instant.parse("2100-01-01T00:00:00Z");

  private static final Order ORDER =
      new Order("A", List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", null, null, null);
  private static final Event CHARGED =
      TestTopology.event("A", Route.PAYMENT, 2, Signal.DONE, new Charged("pi_1", 5000L));

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<Thread> callers = new CopyOnWriteArrayList<>();
  private final List<String> published = new ArrayList<>();
  private volatile boolean hangs;
  private Provider provider;
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    provider =
        new Provider(
            "wrap",
            StepPolicy.ADDED_STEP,
            new Wrapping(),
            (orderId, partition, revision, cache) -> {},
            new PromptTopic(TestTopology.KAFKA));
    Timing timing = new Timing(Duration.ofHours(1), Duration.ofSeconds(10), Duration.ofHours(1));
    service =
        new TestTopology(
            state,
            List.of(
                StepService.stage(
                    TestTopology.KAFKA, "wrap", StepPolicy.ADDED_STEP, timing, provider)),
            START);
    // A step that has just started catches up before it makes a call.
    service.pass(Duration.ofSeconds(3));
  }

  @AfterEach
  void stop() {
    service.close();
    provider.close();
  }

  @Test
  void theStepWaitsForDetailsThatItsNeighbourOvertook() {
    service.send(onRoute(CHARGED));
    service.pass(Duration.ofSeconds(1));
    assertThat(calls).isEmpty();

    service.send(Topics.ORDER_DETAILS, "A", Details.asPlaced(ORDER));

    awaitPublished("StepStarted", "StepDone");
    assertThat(calls).containsExactly("prepare pm_1", "execute box_1");
    assertThat(callers).doesNotContain(Thread.currentThread());
  }

  @Test
  void aLaterFailureUndoesTheStep() {
    service.send(Topics.ORDER_DETAILS, "A", Details.asPlaced(ORDER));
    service.send(onRoute(CHARGED));
    awaitPublished("StepStarted", "StepDone");

    service.send(
        onRoute(TestTopology.event("A", Route.SHIPPING, 1, Signal.GAVE_UP, new ShippingFailed())));

    awaitPublished("StepStarted", "StepDone", "StepUndone");
    assertThat(calls).endsWith("compensate box_1");
  }

  @Test
  void anOrderOnAnotherRouteIsLeftAlone() {
    service.send(Topics.ORDER_DETAILS, "A", Details.asPlaced(ORDER));
    service.send(CHARGED);
    service.send(Topics.ORDER_DETAILS, "B", Details.asPlaced(ORDER));
    service.send(
        onRoute(TestTopology.event("B", Route.SHIPPING, 1, Signal.GAVE_UP, new ShippingFailed())));

    assertThat(service.published(Topics.STEPS)).extracting(Event::id).containsExactly("B/wrap/1");
    assertThat(calls).isEmpty();
  }

  @Test
  void aHoldThatRanOutWhileTheStepWasSilentRunsAgain() {
    standStillForADay();
    service.send(onRoute(held(CHARGED)));
    service.pass(Duration.ofSeconds(3));

    awaitPublished("StepStarted", "StepDone");
  }

  @Test
  void butNotIfInventoryHasReleasedItThoughTheStepBeforeHasNotSaidSo() {
    standStillForADay();
    Event released =
        new Event(
            "A",
            Route.INVENTORY,
            2,
            null,
            START,
            "Released",
            Signal.GAVE_UP,
            Standing.CLOSED,
            null,
            null,
            Route.STANDARD,
            Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED),
            TestTopology.CONTEXT,
            new Released(List.of(), 2L));
    service.send(onRoute(held(released)));
    service.pass(Duration.ofSeconds(1));
    service.send(onRoute(held(CHARGED)));
    service.pass(Duration.ofSeconds(3));

    assertThat(service.published(Topics.STEPS))
        .extracting(Event::cause)
        .containsExactly(released.cause());
    assertThat(calls).isEmpty();
  }

  @Test
  void aCrashLoopDoesNotKeepAnOrderOpenAtAProviderThatHangs() {
    hangs = true;
    standStillForADay();
    service.send(onRoute(held(CHARGED)));

    for (int minutes = 0; minutes < 25; minutes += 5) {
      service.standStill(Duration.ofMinutes(5));
      service.pass(Duration.ofSeconds(3));
    }

    assertThat(service.published(Topics.STEPS))
        .extracting(Event::cause)
        .containsExactly(Failure.of(Route.INVENTORY, Failure.HOLD_EXPIRED));
  }

  private void standStillForADay() {
    service.send(Topics.ORDER_DETAILS, "A", Details.asPlaced(ORDER));
    service.standStill(Duration.ofDays(1));
  }

  private static Event held(Event event) {
    return event.in(
        new Context(5000, "JPY", "main", START, START.plus(Duration.ofMinutes(15)), Map.of()));
  }

  private void awaitPublished(String... types) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              service.pass(Duration.ofMillis(1));
              published.addAll(service.typesPublished(Topics.STEPS));
              assertThat(published).containsExactly(types);
            });
  }

  static Event onRoute(Event e) {
    Route route = new Route(List.of(Route.INVENTORY, Route.PAYMENT, "wrap", Route.SHIPPING));
    return new Event(
        e.orderId(),
        e.step(),
        e.sequence(),
        null,
        e.time(),
        e.type(),
        e.signal(),
        e.standing(),
        null,
        null,
        route,
        e.cause(),
        e.context(),
        e.body());
  }

  private final class Wrapping implements Step {
    @Override
    public CompletionStage<Outcome> prepare(Work work, Order order) {
      return called("prepare " + order.paymentMethod(), new Outcome.Open(Map.of("box", "box_1")));
    }

    @Override
    public CompletionStage<Outcome> execute(Work work, Order order) {
      return called("execute " + work.reference("box"), new Outcome.Done(Map.of()));
    }

    @Override
    public CompletionStage<Outcome> lookUp(Work work) {
      return called("look up", new Outcome.Open(Map.of()));
    }

    @Override
    public CompletionStage<Outcome> compensate(Work work) {
      return called("compensate " + work.reference("box"), new Outcome.Undone(Map.of()));
    }

    private CompletionStage<Outcome> called(String call, Outcome outcome) {
      calls.add(call);
      callers.add(Thread.currentThread());
      return hangs ? new CompletableFuture<>() : outcome.now();
    }
  }
}
