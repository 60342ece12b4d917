package dev.roundtrip.qa.answers;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedCallsTest {
  private record Chat(String message, boolean stream) {}

  private static final class ByMessage implements Sharing<Chat, String, String> {
    @Override
    public String keyOf(Chat chat) {
      return chat.message();
    }

    @Override
    public int bytesOf(Chat chat, List<String> pieces, String answer) {
      return Integer.parseInt(answer);
    }
  }

  private final List<CompletableFuture<String>> calls = new ArrayList<>();
  private final List<Consumer<String>> writers = new ArrayList<>();
  private final SharedCalls<Chat, String, String> shared =
      new SharedCalls<>(new ByMessage(), Duration.ofHours(1), 10_000, InstantSource.system());

  @Test
  void requestsThatDifferOnlyOutsideTheKeyShareACall() {
    List<CompletableFuture<String>> answers =
        Stream.of(new Chat("us", true), new Chat("US", true), new Chat("us", false))
            .map(chat -> read(chat).whole())
            .toList();
    calls.get(0).complete("1");
    calls.get(1).complete("2");

    assertThat(calls).hasSize(2);
    assertThat(answers).extracting(CompletableFuture::join).containsExactly("1", "2", "1");
  }

  @Test
  void anAnswerLargerThanTheCacheIsGivenButNotKept() {
    CompletableFuture<String> answer = read(new Chat("us", false)).whole();
    calls.get(0).complete("20000");

    assertThat(answer).isCompletedWithValue("20000");
    assertThat(read(new Chat("us", false)).whole()).isNotDone();
  }

  @Test
  void aSharingThatThrowsStrandsNobody() {
    CompletableFuture<String> answer = read(new Chat("us", false)).whole();
    calls.get(0).complete("no number");

    assertThat(answer).isCompletedExceptionally();
    assertThat(read(new Chat("us", false)).whole()).isNotDone();
  }

  @Test
  void whoeverJoinsLateGetsWhatHasBeenSaidAndThenTheRest() {
    Chat chat = new Chat("us", true);
    StreamReader<String, String> first = read(chat);
    CompletableFuture<List<String>> awaited = first.next();
    read(chat).next().cancel(true);
    assertThat(awaited).isNotDone();

    writers.get(0).accept("a");
    writers.get(0).accept("b");
    StreamReader<String, String> late = read(chat);
    assertThat(awaited).isCompletedWithValue(List.of("a"));
    assertThat(late.next()).isCompletedWithValue(List.of("a", "b"));

    writers.get(0).accept("c");
    calls.get(0).complete("1");
    StreamReader<String, String> afterwards = read(chat);
    assertThat(
            Stream.of(first, late, afterwards)
                .map(reader -> reader.source() + " " + reader.next().join()))
        .containsExactly("MODEL [b, c]", "SHARED [c]", "CACHE [a, b, c]");
    assertThat(late.next()).isCompletedWithValue(List.of());
    assertThat(calls).hasSize(1);
  }

  @Test
  void aStreamThatBreaksOffEndsForEveryReaderAndIsNotKept() {
    Chat chat = new Chat("us", true);
    List<StreamReader<String, String>> readers = List.of(read(chat), read(chat));
    CompletableFuture<List<String>> awaited = readers.get(0).next();

    calls.get(0).completeExceptionally(new IllegalStateException("broken"));

    assertThat(awaited).isCompletedWithValue(List.of());
    assertThat(readers).allMatch(reader -> reader.whole().isCompletedExceptionally());
    assertThat(shared.find(chat)).isEmpty();
  }

  @Test
  void readersWhoStopReadingAreNotHeldByTheStream() {
    Chat chat = new Chat("us", true);
    List<WeakReference<?>> stopped = new ArrayList<>();
    for (int number = 0; number < 1000; number++) {
      StreamReader<String, String> reader = read(chat);
      var unused = reader.next();
      stopped.add(new WeakReference<>(reader));
    }

    writers.get(0).accept("a");
    System.gc();

    assertThat(stopped.stream().filter(reader -> reader.get() != null).count()).isLessThan(10);
  }

  private StreamReader<String, String> read(Chat chat) {
    return shared.read(
        chat,
        pieces -> {
          writers.add(pieces);
          calls.add(new CompletableFuture<>());
          return calls.get(calls.size() - 1);
        });
  }
}
