package dev.roundtrip.qa;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.questions.QuestionApi.AnswerSource;
import dev.roundtrip.api.questions.QuestionApi.AnswerView;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.PromptSharing;
import dev.roundtrip.qa.answers.SharedCalls;
import dev.roundtrip.qa.answers.Sharing;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.provider.Asker;
import dev.roundtrip.qa.provider.NoAnswerException;
import dev.roundtrip.qa.provider.ShoppersModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Answers shoppers' questions on this instance, and counts each one. */
public final class QuestionAnswerer {
  /**
   * A whole answer.
   *
   * @param cachedJson as all who find it in the cache get it, ready to send
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  public record Whole(Answer answer, byte[] cachedJson) {
    static Whole of(Answer answer) {
      return new Whole(answer, jsonOf(answer.from(Source.CACHE)));
    }

    /** An {@link AnswerView}, for a reader who has it from that source. */
    public byte[] json(Source source) {
      return source == Source.CACHE ? cachedJson : jsonOf(answer.from(source));
    }

    private static byte[] jsonOf(Answer answer) {
      return Json.bytes(
          new AnswerView(
              answer.text(),
              AnswerSource.valueOf(answer.source().name()),
              answer.truncated() ? true : null));
    }
  }

  /** Questions are the same if their prompts are. */
  static final class ByPrompt implements Sharing<Prompt, String, Whole> {
    private final PromptSharing answers = new PromptSharing(prompt -> prompt);

    @Override
    public Object keyOf(Prompt prompt) {
      return answers.keyOf(prompt);
    }

    @Override
    public int bytesOf(Prompt prompt, List<String> pieces, Whole whole) {
      return answers.bytesOf(prompt, pieces, whole.answer()) + whole.cachedJson().length;
    }

    @Override
    public boolean worthKeeping(Whole whole) {
      return answers.worthKeeping(whole.answer());
    }
  }

  private final ShoppersModel model;
  private final Catalog catalog;
  private final Accounts accounts;
  private final SharedCalls<Prompt, String, Whole> calls;

  /** The prompts for whose call a visitor's permit is awaited. */
  private final Map<Prompt, CompletableFuture<Boolean>> undecided = new ConcurrentHashMap<>();

  QuestionAnswerer(
      ShoppersModel model,
      Catalog catalog,
      Accounts accounts,
      SharedCalls<Prompt, String, Whole> calls) {
    this.model = model;
    this.catalog = catalog;
    this.accounts = accounts;
    this.calls = calls;
  }

  /** For the shop itself, which may spend all of its budget. */
  public StreamReader<String, Whole> ask(Prompt prompt) {
    return ask(prompt, Asker.SHOP);
  }

  /**
   * For a visitor, who joins any call for free. Permits for one prompt are asked for in turn, so
   * only the visitor who makes its call is charged, and a refusal reaches nobody else.
   *
   * @param permit charges the visitor for a call, or fails if they may not make one
   */
  public CompletableFuture<StreamReader<String, Whole>> askAs(
      Prompt prompt, Supplier<CompletionStage<?>> permit) {
    return join(prompt)
        .orElseGet(
            () -> {
              CompletableFuture<Boolean> turn = new CompletableFuture<>();
              CompletableFuture<Boolean> earlier = undecided.putIfAbsent(prompt, turn);
              return earlier != null
                  ? earlier.thenComposeAsync(decided -> askAs(prompt, permit))
                  : join(prompt)
                      .orElseGet(() -> askIfPermitted(prompt, permit))
                      .whenComplete(
                          (reader, refusal) -> {
                            undecided.remove(prompt);
                            turn.complete(true);
                          });
            });
  }

  void forget(Predicate<AskedAbout> which) {
    calls.forget(prompt -> which.test(AskedAbout.of(prompt)));
  }

  private Optional<CompletableFuture<StreamReader<String, Whole>>> join(Prompt prompt) {
    return calls.find(prompt).map(reader -> completedFuture(counted(prompt, reader)));
  }

  private CompletableFuture<StreamReader<String, Whole>> askIfPermitted(
      Prompt prompt, Supplier<CompletionStage<?>> permit) {
    return completedFuture(permit)
        .thenCompose(given -> given.get().thenApply(permitted -> prompt))
        .whenComplete(
            (permitted, refusal) -> {
              if (refusal != null) {
                accounts.limited();
              }
            })
        .thenApply(
            permitted ->
                ask(
                    prompt,
                    catalog.isQuickReply(prompt.productId(), prompt.question())
                        ? Asker.SHOP
                        : Asker.VISITOR));
  }

  private StreamReader<String, Whole> ask(Prompt prompt, Asker asker) {
    return counted(
        prompt,
        calls.read(
            prompt,
            words ->
                model
                    .answer(prompt, asker, accounts.bookingOf(AskedAbout.of(prompt), asker), words)
                    .exceptionallyCompose(this::fallbackFor)
                    .thenApply(Whole::of)));
  }

  private CompletableFuture<Answer> fallbackFor(Throwable failure) {
    return NoAnswerException.in(failure)
            .filter(none -> none.reason() == NoAnswerException.Reason.OVER_BUDGET)
            .isPresent()
        ? completedFuture(Answer.fallback(catalog.policy().fallback()))
        : failedFuture(failure);
  }

  private StreamReader<String, Whole> counted(Prompt prompt, StreamReader<String, Whole> reader) {
    var unused =
        reader
            .whole()
            .whenComplete(
                (whole, failure) -> {
                  if (failure == null) {
                    Answer answer = whole.answer();
                    Source source = answer.from(reader.source()).source();
                    accounts.answered(
                        AskedAbout.of(prompt), answer.model(), source, answer.tokens());
                  } else {
                    accounts.failed(AskedAbout.of(prompt), prompt.model());
                  }
                });
    return reader;
  }
}
