package dev.roundtrip.qa.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.qa.answers.Answer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallLimitTest {
  @Test
  void callsPastTheLimitWaitTheirTurnOrAreRefusedInTime() {
    List<CompletableFuture<Answer>> made = new CopyOnWriteArrayList<>();
    Supplier<CompletableFuture<Answer>> slow =
        () -> {
          CompletableFuture<Answer> call = new CompletableFuture<>();
          made.add(call);
          return call;
        };
    CallLimit limited = new CallLimit(2, Duration.ofMinutes(1));
    List<CompletableFuture<Answer>> asked =
        Stream.of("a", "b", "c", "d").map(text -> limited.inTurn(false, slow)).toList();
    assertThat(made).hasSize(2);
    made.get(0).completeExceptionally(new IOException("broken"));
    await().until(() -> made.size() == 3);
    made.get(2).complete(Answer.of("Yes."));
    assertThat(asked.get(2).join().text()).isEqualTo("Yes.");

    CallLimit impatient = new CallLimit(1, Duration.ofMillis(1));
    assertThat(impatient.inTurn(false, slow)).isNotDone();
    assertThatThrownBy(impatient.inTurn(false, slow)::join).hasMessageContaining("Too many");
  }

  @Test
  void anUrgentCallGoesBeforeACrowdThatHasFilledItsQueue() {
    CallLimit limit = new CallLimit(1, Duration.ofMinutes(1));
    CompletableFuture<String> inFlight = new CompletableFuture<>();
    List<CompletableFuture<String>> crowd =
        Stream.iterate(inFlight, earlier -> new CompletableFuture<>())
            .map(call -> limit.inTurn(false, () -> call))
            .limit(10_002)
            .toList();
    assertThat(crowd.get(10_001)).isCompletedExceptionally();

    CompletableFuture<String> urgent =
        limit.inTurn(true, () -> CompletableFuture.completedFuture("Yes."));
    inFlight.complete("Done.");

    assertThat(urgent).succeedsWithin(Duration.ofSeconds(30)).isEqualTo("Yes.");
  }
}
