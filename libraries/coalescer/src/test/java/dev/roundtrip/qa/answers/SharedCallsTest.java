package dev.roundtrip.qa.answers;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedCallsTest {
  private record Chat(String message, boolean stream) {}

  private static final class ByMessage implements Sharing<String, Chat, String> {
    @Override
    public String keyOf(Chat chat) {
      return chat.message();
    }

    @Override
    public int bytesOf(Chat chat, String answer) {
      return Integer.parseInt(answer);
    }
  }

  private final List<CompletableFuture<String>> calls = new ArrayList<>();
  private final SharedCalls<String, Chat, String> shared =
      new SharedCalls<>(
          chat -> {
            calls.add(new CompletableFuture<>());
            return calls.get(calls.size() - 1);
          },
          new ByMessage(),
          Duration.ofHours(1),
          10_000,
          InstantSource.system());

  @Test
  void requestsThatDifferOnlyOutsideTheKeyShareACall() {
    List<CompletableFuture<String>> answers =
        Stream.of(new Chat("us", true), new Chat("US", true), new Chat("us", false))
            .map(shared::answer)
            .toList();
    calls.get(0).complete("1");
    calls.get(1).complete("2");

    assertThat(calls).hasSize(2);
    assertThat(answers).extracting(CompletableFuture::join).containsExactly("1", "2", "1");
  }

  @Test
  void anAnswerLargerThanTheCacheIsGivenButNotKept() {
    CompletableFuture<String> answer = shared.answer(new Chat("us", false));
    calls.get(0).complete("20000");

    assertThat(answer).isCompletedWithValue("20000");
    assertThat(shared.answer(new Chat("us", false))).isNotDone();
  }

  @Test
  void aSharingThatThrowsStrandsNobody() {
    CompletableFuture<String> answer = shared.answer(new Chat("us", false));
    calls.get(0).complete("no number");

    assertThat(answer).isCompletedExceptionally();
    assertThat(shared.answer(new Chat("us", false))).isNotDone();
  }
}
