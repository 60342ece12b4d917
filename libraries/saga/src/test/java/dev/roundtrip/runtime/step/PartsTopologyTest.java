package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.avro.RefundRequested;
import dev.roundtrip.avro.Refunded;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which calls the worker makes for an order's parts, and when. */
class PartsTopologyTest {
  private static final Order ORDER =
      new Order("A", List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", null, null, null);
  private static final StepPolicy POLICY =
      new StepPolicy(
          (milestone, context, settlement) -> new Refunded(milestone.name(), context.amount()),
          List.of(Route.INVENTORY, Route.SHIPPING),
          Set.of(),
          false,
          false,
          true,
          StepPolicy.Division.AMOUNTS);

  private final List<Long> refundsAsked = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Outcome> refundsAnswer = new CompletableFuture<>();
  private final List<String> told = new ArrayList<>();
  @TempDir Path state;
  private Provider provider;
  private Stage<StepWorker> stage;
  private TestTopology service;

  @AfterEach
  void stop() {
    service.close();
    provider.close();
  }

  @Test
  void anOrdersRefundsTakeTurns() {
    charge(true);
    service.send(refund(3, 1000));
    service.send(refund(4, 2000));
    until(() -> assertThat(refundsAsked).containsExactly(1000L));
    StepStatus status = service.ask(stage, worker -> worker.status(false));
    assertThat(status.callsInFlight() + status.callsQueued()).isOne();

    refundsAnswer.complete(new Outcome.Undone(Map.of()));

    until(() -> assertThat(told).contains("payment.3 CLOSED null", "payment.4 CLOSED null"));
    assertThat(refundsAsked).containsExactly(1000L, 2000L);
  }

  @Test
  void aStepThatKnowsNoPartsIsAskedForNeitherAPartNorWhatItLeaves() {
    charge(false);
    service.send(refund(3, 1000));
    service.send(TestTopology.event("A", Route.SHIPPING, 3, Signal.GAVE_UP, new ShippingFailed()));

    until(
        () ->
            assertThat(told)
                .contains("payment.3 STUCK undo_by_hand", "payment STUCK undo_by_hand"));
    assertThat(refundsAsked).isEmpty();
  }

  private void charge(boolean handlesParts) {
    provider =
        new Provider(
            Route.PAYMENT,
            POLICY,
            new Bank(handlesParts),
            (orderId, partition, revision, cache) -> {},
            new PromptTopic(TestTopology.KAFKA));
    Timing timing = new Timing(Duration.ofHours(1), Duration.ofHours(1), Duration.ofHours(1));
    stage = StepService.stage(TestTopology.KAFKA, Route.PAYMENT, POLICY, timing, provider);
    service = new TestTopology(state, List.of(stage));
    service.send(Topics.ORDER_DETAILS, "A", Details.asPlaced(ORDER));
    service.send(
        TestTopology.event("A", Route.INVENTORY, 1, Signal.DONE, new Reserved(List.of(), 1L)));
    until(() -> assertThat(told).contains("payment DONE null"));
  }

  private static Event refund(int number, long amount) {
    return new Event(
        "A",
        Route.ORDER,
        number,
        null,
        TestTopology.START,
        "RefundRequested",
        Signal.NOTE,
        Standing.DONE,
        null,
        Route.PAYMENT,
        Route.STANDARD,
        null,
        TestTopology.CONTEXT.forPart(new Part(number, "r" + number, Part.Kind.REFUND), amount),
        new RefundRequested("ann"));
  }

  private void until(Runnable holds) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              service.pass(Duration.ofMillis(1));
              service
                  .published(Topics.PAYMENTS)
                  .forEach(
                      event ->
                          told.add(
                              event.series() + " " + event.standing() + " " + event.trouble()));
              holds.run();
            });
  }

  private final class Bank implements Step {
    private final boolean handlesParts;

    Bank(boolean handlesParts) {
      this.handlesParts = handlesParts;
    }

    @Override
    public boolean handlesParts(Work work) {
      return handlesParts;
    }

    @Override
    public CompletionStage<Outcome> prepare(Work work, Order order) {
      return new Outcome.Open(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> execute(Work work, Order order) {
      return lookUp(work);
    }

    @Override
    public CompletionStage<Outcome> lookUp(Work work) {
      return new Outcome.Done(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> compensate(Work work) {
      refundsAsked.add(work.context().amount());
      return refundsAnswer;
    }
  }
}
