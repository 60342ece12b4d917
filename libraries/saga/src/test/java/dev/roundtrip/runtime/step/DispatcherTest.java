package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DispatcherTest {
  private final List<String> sent = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Outcome> first = new CompletableFuture<>();

  @Test
  void undoingGoesFirstThenOrdersWhoseDeadlineRunsThenNewOnes() {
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
      Call withdrawn = call(Operation.EXECUTE, false);
      withdrawn.claim();
      submit(dispatcher, "withdrawn", withdrawn);
      submit(
          dispatcher,
          "late",
          new Call(Operation.EXECUTE, false, Instant.EPOCH, Duration.ofMinutes(1), answer -> {}));
      submit(dispatcher, "on time", call(Operation.EXECUTE, false));

      await().untilAsserted(() -> assertThat(sent).containsExactly("on time"));
    }
  }

  private static Call call(Operation operation, boolean repeated) {
    return new Call(operation, repeated, Instant.MAX, Duration.ofMinutes(1), answer -> {});
  }

  private void submit(Dispatcher dispatcher, String name, Call call) {
    dispatcher.submit(call, () -> note(name, new Outcome.Done(Map.of()).now()));
  }

  private CompletionStage<Outcome> note(String name, CompletionStage<Outcome> outcome) {
    sent.add(name);
    return outcome;
  }
}
