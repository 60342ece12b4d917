package dev.roundtrip.runtime.step;

import static dev.roundtrip.runtime.step.rules.Operation.EXECUTE;
import static dev.roundtrip.runtime.step.rules.Operation.PREPARE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.ProviderCall.Priority;
import dev.roundtrip.runtime.step.rules.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CallQueueTest {
  private final CallQueue queue = new CallQueue(new Limits(200, 64));

  @Test
  void aTurnCarriesOutOneOrderAndPreparesOneOther() throws InterruptedException {
    add(PREPARE, 3);
    add(EXECUTE, 2);

    assertThat(take(5)).containsExactly(EXECUTE, PREPARE, EXECUTE, PREPARE, PREPARE);
  }

  @Test
  void anInstanceWithAQuarterOfThePartitionsKeepsToAQuarterOfTheRate() throws InterruptedException {
    queue.limitTo(() -> 0.25);
    add(PREPARE, 11);
    add(EXECUTE, 11);
    long began = System.nanoTime();

    take(22);

    assertThat(Duration.ofNanos(System.nanoTime() - began))
        .as("ten pauses of 20 ms, less the burst")
        .isGreaterThanOrEqualTo(Duration.ofMillis(190));
  }

  private void add(Operation operation, int calls) {
    for (int i = 0; i < calls; i++) {
      queue.add(
          new CallQueue.Queued(
              new ProviderCall(
                  operation, Priority.FORWARD, false, Instant.MAX, Duration.ZERO, answer -> {}),
              CompletableFuture::new));
    }
  }

  private List<Operation> take(int calls) throws InterruptedException {
    List<Operation> taken = new ArrayList<>();
    while (taken.size() < calls) {
      taken.add(queue.take().call().operation);
    }
    return taken;
  }
}
