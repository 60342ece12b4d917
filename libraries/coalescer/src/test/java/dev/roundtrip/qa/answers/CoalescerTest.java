package dev.roundtrip.qa.answers;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoalescerTest {
  private static final Briefing MUG = new Briefing("", "Mug", "Holds 350 ml.", true);
  private static final long CACHE_BYTES = 1024 * 1024;

  private final List<CompletableFuture<Answer>> calls = new ArrayList<>();
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final Coalescer coalescer =
      around(
          prompt -> {
            CompletableFuture<Answer> call = new CompletableFuture<>();
            calls.add(call);
            return call;
          });

  @Test
  void seventeenGroupsOfFourSpellingsMakeSeventeenCalls() {
    List<List<CompletableFuture<Answer>>> groups =
        IntStream.range(0, 17)
            .mapToObj(
                product ->
                    Stream.of("在庫はありますか？", "在庫はありますか?", " 在庫はありますか？", "在庫はありますか？ ")
                        .map(
                            text ->
                                coalescer.answer(
                                    new Prompt("m", "P" + product, MUG, new Question(text))))
                        .toList())
            .toList();

    assertThat(calls).hasSize(17);
    for (int group = 0; group < 17; group++) {
      String text = "answer " + group;
      calls.get(group).complete(Answer.of(text));
      assertThat(groups.get(group).stream().map(CompletableFuture::join))
          .allMatch(answer -> answer.text().equals(text))
          .extracting(Answer::source)
          .containsExactly(Source.MODEL, Source.SHARED, Source.SHARED, Source.SHARED);
    }
  }

  @Test
  void whateverCanChangeTheAnswerMakesAnotherCall() {
    Question question = new Question("How big?");
    List<CompletableFuture<Answer>> answers =
        Stream.of(
                new Prompt("m", "mug", MUG, question),
                new Prompt("other", "mug", MUG, question),
                new Prompt("m", "cup", MUG, question),
                new Prompt(
                    "m", "mug", new Briefing("Be kind.", "Mug", "Holds 350 ml.", true), question),
                new Prompt("m", "mug", new Briefing("", "Mug", "Holds 300 ml.", true), question),
                new Prompt("m", "mug", new Briefing("", "Mug", "Holds 350 ml.", false), question))
            .map(coalescer::answer)
            .toList();

    assertThat(calls).hasSameSizeAs(answers);
  }

  @Test
  void theCallersOwnKeyDecidesWhatIsTheSame() {
    Coalescer exact =
        new Coalescer(
            prompt -> completedFuture(Answer.of(prompt.question().text())),
            prompt -> List.of(prompt, prompt.question().text()));

    assertThat(Stream.of("us", "US", "us").map(text -> exact.answer(prompt(text)).join().source()))
        .containsExactly(Source.MODEL, Source.MODEL, Source.CACHE);
    exact.forget(prompt -> prompt.question().text().equals("us"));
    assertThat(Stream.of("us", "US").map(text -> exact.answer(prompt(text)).join().source()))
        .containsExactly(Source.MODEL, Source.CACHE);
  }

  @Test
  void anAnswerIsReusedAt59SecondsButNotAt61HoweverLongTheCallTook() {
    CompletableFuture<Answer> lone = ask("How big?");
    now = now.plusSeconds(100);
    assertThat(ask("How big?")).isNotDone();
    calls.get(0).complete(Answer.of(" 350 ml.\n"));
    assertThat(lone.join()).isEqualTo(Answer.of(" 350 ml.\n"));

    now = now.plusSeconds(59);
    assertThat(ask("How big?").join().source()).isEqualTo(Source.CACHE);
    now = now.plusSeconds(2);
    assertThat(ask("How big?")).isNotDone();
    assertThat(calls).hasSize(2);
  }

  @Test
  void aFailureReachesEveryWaiterAndOneWhoAsksAgainAtOnceGetsANewCall() {
    List<CompletableFuture<Answer>> waiters = List.of(ask("How big?"), ask("how big?"));
    CompletableFuture<Answer> again =
        ask("How big?").exceptionallyCompose(failure -> ask("How big?"));

    calls.get(0).completeExceptionally(new IOException("broken"));
    calls.get(1).complete(Answer.of("350 ml."));

    assertThat(waiters).allMatch(CompletableFuture::isCompletedExceptionally);
    assertThat(again.join().source()).isEqualTo(Source.MODEL);
  }

  @Test
  void aModelThatThrowsOrGivesNullStrandsNobody() {
    Iterator<Model> moods =
        List.<Model>of(
                prompt -> {
                  throw new AssertionError("panic");
                },
                prompt -> null,
                prompt -> completedFuture(null),
                prompt -> completedFuture(Answer.of("350 ml.")))
            .iterator();
    Coalescer moody = around(prompt -> moods.next().answer(prompt));

    for (int mood = 0; mood < 3; mood++) {
      assertThat(moody.answer(prompt("How big?"))).isCompletedExceptionally();
    }
    assertThat(moody.answer(prompt("How big?")).join().text()).isEqualTo("350 ml.");
  }

  @Test
  void aCallerWhoLeavesCancelsNothing() {
    CompletableFuture<Answer> first = ask("How big?");
    CompletableFuture<Answer> second = ask("How big?");
    first.cancel(true);
    CompletableFuture<Answer> third = ask("How big?");

    calls.get(0).complete(Answer.of("350 ml."));

    assertThat(calls).hasSize(1);
    assertThat(List.of(second.join(), third.join()))
        .allMatch(answer -> answer.text().equals("350 ml."));
  }

  @Test
  void truncatedEmptyAndFallbackAnswersAreNotKept() {
    for (Answer answer :
        List.of(
            new Answer("It holds", Source.MODEL, null, true),
            Answer.of(" "),
            Answer.fallback("Later."))) {
      CompletableFuture<Answer> asked = ask("How big?");
      calls.get(calls.size() - 1).complete(answer);
      assertThat(asked).isCompletedWithValue(answer);
    }
    assertThat(calls).hasSize(3);
  }

  @Test
  void anAnswerThatIsForgottenOnItsWayIsNotKept() {
    CompletableFuture<Answer> waiting = ask("How big?");
    coalescer.forget(prompt -> true);
    calls.get(0).complete(Answer.of("Wrong."));

    assertThat(waiting).isCompleted();
    assertThat(ask("How big?")).isNotDone();
  }

  @Test
  void aMillionDistinctQuestionsLeaveOnlyACacheful() {
    List<WeakReference<Prompt>> sample = new ArrayList<>();
    Coalescer instant = around(prompt -> completedFuture(Answer.of("Yes.")));
    for (int number = 0; number < 1_000_000; number++) {
      Prompt prompt = prompt("Does it fit " + number + "?");
      instant.answer(prompt).join();
      if (number % 100 == 0) {
        sample.add(new WeakReference<>(prompt));
      }
    }

    System.gc();
    assertThat(sample.stream().filter(prompt -> prompt.get() != null).count()).isLessThan(100);
    assertThat(instant.answer(prompt("Does it fit 999999?")).join().source())
        .isEqualTo(Source.CACHE);
  }

  private Coalescer around(Model model) {
    return new Coalescer(model, Duration.ofSeconds(60), CACHE_BYTES, () -> now);
  }

  private CompletableFuture<Answer> ask(String text) {
    return coalescer.answer(prompt(text));
  }

  private static Prompt prompt(String text) {
    return new Prompt("m", "mug", MUG, new Question(text));
  }
}
