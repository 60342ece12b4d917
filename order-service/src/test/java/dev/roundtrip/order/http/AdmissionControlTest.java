package dev.roundtrip.order.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AdmissionControlTest {
  private final AdmissionControl admission = new AdmissionControl(1);

  @Test
  void aWaitingCallerKeepsThePlaceUntilAnswered() {
    CompletableFuture<Reply> waiting = new CompletableFuture<>();
    admission.admit(() -> waiting);

    assertThat(statusOfNext()).isEqualTo(429);

    waiting.completeExceptionally(new Problem(503, "Kafka is away."));
    assertThat(statusOfNext()).isEqualTo(200);
  }

  @Test
  void aMalformedOrderTakesNoPlace() {
    assertThatThrownBy(
            () ->
                admission.admit(
                    () -> {
                      throw Problem.invalid("amount", "is missing");
                    }))
        .isInstanceOf(Problem.class);

    assertThat(statusOfNext()).isEqualTo(200);
  }

  private int statusOfNext() {
    return admission.admit(() -> Reply.ok("placed").now()).toCompletableFuture().join().status();
  }
}
