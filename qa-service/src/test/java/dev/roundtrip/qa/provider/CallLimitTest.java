package dev.roundtrip.qa.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Briefing;
import dev.roundtrip.qa.answers.Model;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallLimitTest {
  @Test
  void callsPastTheLimitWaitTheirTurnOrAreRefusedInTime() {
    List<CompletableFuture<Answer>> made = new CopyOnWriteArrayList<>();
    Model slow =
        prompt -> {
          CompletableFuture<Answer> call = new CompletableFuture<>();
          made.add(call);
          return call;
        };
    Model limited = new CallLimit(slow, 2, Duration.ofMinutes(1));
    List<CompletableFuture<Answer>> asked =
        Stream.of("a", "b", "c", "d").map(text -> limited.answer(prompt(text))).toList();
    assertThat(made).hasSize(2);
    made.get(0).completeExceptionally(new IOException("broken"));
    await().until(() -> made.size() == 3);
    made.get(2).complete(Answer.of("Yes."));
    assertThat(asked.get(2).join().text()).isEqualTo("Yes.");

    Model impatient = new CallLimit(slow, 1, Duration.ofMillis(1));
    assertThat(impatient.answer(prompt("a"))).isNotDone();
    assertThatThrownBy(impatient.answer(prompt("b"))::join).hasMessageContaining("Too many");
  }

  private static Prompt prompt(String text) {
    return new Prompt("m", "mug", new Briefing("", "Mug", null, true), new Question(text));
  }
}
