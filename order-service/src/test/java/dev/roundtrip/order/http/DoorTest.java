package dev.roundtrip.order.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DoorTest {
  private final Door door = new Door(1);

  @Test
  void aWaitingCallerKeepsThePlaceUntilAnswered() {
    CompletableFuture<Reply> waiting = new CompletableFuture<>();
    door.admit(() -> waiting);

    assertThat(statusOfNext()).isEqualTo(429);

    waiting.completeExceptionally(new Problem(503, "Kafka is away."));
    assertThat(statusOfNext()).isEqualTo(200);
  }

  @Test
  void aMalformedOrderTakesNoPlace() {
    assertThatThrownBy(
            () ->
                door.admit(
                    () -> {
                      throw Problem.invalid("amount", "is missing");
                    }))
        .isInstanceOf(Problem.class);

    assertThat(statusOfNext()).isEqualTo(200);
  }

  private int statusOfNext() {
    return door.admit(() -> Reply.ok("placed").now()).toCompletableFuture().join().status();
  }
}
