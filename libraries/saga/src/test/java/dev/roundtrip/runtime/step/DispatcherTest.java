package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.runtime.step.ProviderCall.Priority;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DispatcherTest {
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Outcome> first = new CompletableFuture<>();

  @Test
  void undoingHasItsTurnThenOrdersWhoseDeadlineRunsThenNewOnes() {
    try (Dispatcher dispatcher = new Dispatcher("payment", new Limits(1000, 1))) {
      dispatcher.submit(call(Operation.PREPARE, false), () -> note("first", first));
      await().until(() -> sent.size() == 1);
      submit(dispatcher, "new", call(Operation.PREPARE, false));
      submit(dispatcher, "retried", call(Operation.PREPARE, true));
      submit(dispatcher, "charge", call(Operation.EXECUTE, true));
      submit(dispatcher, "refund", call(Operation.COMPENSATE, false));

      first.complete(new Outcome.Blocked("one_orders_fault", Duration.ZERO));

      await()
          .untilAsserted(
              () ->
                  assertThat(sent).containsExactly("first", "refund", "charge", "retried", "new"));
    }
  }

  @Test
  void aCallThatIsWithdrawnOrTooLateIsNeverSent() {
    try (Dispatcher dispatcher = new Dispatcher("shipping", Limits.NONE)) {
      ProviderCall withdrawn = call(Operation.EXECUTE, false);
      withdrawn.claim();
      submit(dispatcher, "withdrawn", withdrawn);
      submit(
          dispatcher,
          "late",
          new ProviderCall(
              Operation.EXECUTE,
              Priority.FORWARD,
              false,
              Instant.EPOCH,
              Duration.ofMinutes(1),
              answer -> {}));
      submit(dispatcher, "on time", call(Operation.EXECUTE, false));

      await().untilAsserted(() -> assertThat(sent).containsExactly("on time"));
    }
  }

  @Test
  void aQueueOfUndosAndAQueueOfNewOrdersTakeTurns() {
    try (Dispatcher dispatcher = new Dispatcher("payment", new Limits(1000, 1))) {
      dispatcher.submit(call(Operation.PREPARE, false), () -> note("first", first));
      await().until(() -> sent.size() == 1);
      for (int i = 0; i < 4; i++) {
        submit(dispatcher, "refund", call(Operation.COMPENSATE, true));
      }
      submit(dispatcher, "look", call(Operation.LOOK_UP, true));
      submit(dispatcher, "new", call(Operation.PREPARE, false));
      submit(dispatcher, "new", call(Operation.PREPARE, false));

      first.complete(new Outcome.Done(Map.of()));

      await().until(() -> sent.size() == 8);
      assertThat(sent)
          .containsExactly("first", "refund", "new", "look", "new", "refund", "refund", "refund");
    }
  }

  @ParameterizedTest
  @CsvSource({"COMPENSATE, EXECUTE", "EXECUTE, COMPENSATE"})
  void callsThatHangGiveUpHalfOfThePlacesOnceTheOtherSideWaits(Operation early, Operation late) {
    try (Dispatcher dispatcher = new Dispatcher("payment", new Limits(1000, 8))) {
      for (int i = 0; i < 20; i++) {
        CompletableFuture<Outcome> answer = i < 2 ? first : new CompletableFuture<>();
        dispatcher.submit(call(early, false), () -> note("early", answer));
      }
      await().until(() -> sent.size() >= 6);
      for (int i = 0; i < 20; i++) {
        dispatcher.submit(call(late, false), () -> note("late", new CompletableFuture<>()));
      }
      await().until(() -> sent.size() == 8);

      first.complete(new Outcome.Done(Map.of()));

      await().until(() -> sent.size() == 10);
      assertThat(sent.subList(6, 10)).containsOnly("late");
    }
  }

  @Test
  void anUndoThatIsTurnedAwaySilencesOnlyUndos() {
    try (Dispatcher dispatcher = new Dispatcher("payment", new Limits(1000, 1))) {
      first.complete(new Outcome.Blocked("http_429", Duration.ofSeconds(30)));
      dispatcher.submit(call(Operation.COMPENSATE, false), () -> note("turned away", first));
      await().until(() -> sent.size() == 1);
      submit(dispatcher, "refund", call(Operation.COMPENSATE, false));
      submit(dispatcher, "new", call(Operation.PREPARE, false));

      await().untilAsserted(() -> assertThat(sent).containsExactly("turned away", "new"));
    }
  }

  @Test
  void whatAPersonWaitsForGoesFirstAlsoWhileUndosAreTurnedAway() {
    try (Dispatcher dispatcher = new Dispatcher("payment", new Limits(1000, 1))) {
      dispatcher.submit(call(Operation.COMPENSATE, false), () -> note("refund", first));
      await().until(() -> sent.size() == 1);
      submit(dispatcher, "last look", call(Operation.LOOK_UP, false));
      submit(dispatcher, "new", call(Operation.PREPARE, false));
      submit(dispatcher, "lapsing", call(Operation.CAPTURE, Priority.FORWARD, false));
      submit(dispatcher, "lapsing", call(Operation.CAPTURE, Priority.FORWARD, false));
      submit(dispatcher, "dispatch", call(Operation.CAPTURE, Priority.AWAITED, false));
      submit(dispatcher, "secret", call(Operation.LOOK_UP, Priority.CHECKOUT, false));

      first.complete(new Outcome.Blocked("http_429", Duration.ofSeconds(30)));

      await().until(() -> sent.size() >= 6);
      assertThat(sent).containsExactly("refund", "secret", "dispatch", "lapsing", "new", "lapsing");
    }
  }

  private static ProviderCall call(Operation operation, boolean repeated) {
    return call(operation, operation.forward() ? Priority.FORWARD : Priority.BACK, repeated);
  }

  private static ProviderCall call(Operation operation, Priority priority, boolean repeated) {
    return new ProviderCall(
        operation, priority, repeated, Instant.MAX, Duration.ofMinutes(1), answer -> {});
  }

  private void submit(Dispatcher dispatcher, String name, ProviderCall call) {
    dispatcher.submit(call, () -> note(name, new Outcome.Done(Map.of()).now()));
  }

  private CompletionStage<Outcome> note(String name, CompletionStage<Outcome> outcome) {
    sent.add(name);
    return outcome;
  }
}
