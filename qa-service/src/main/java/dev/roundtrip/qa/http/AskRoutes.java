package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionApi.AnswersToClear;
import dev.roundtrip.api.questions.QuestionApi.Cleared;
import dev.roundtrip.api.questions.QuestionApi.NewQuestion;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.QuestionAnswerer;
import dev.roundtrip.qa.QuestionAnswerer.Whole;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.qa.provider.NoAnswerException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Asking, and clearing a wrong answer. */
public final class AskRoutes {
  /** Marks a question that was passed on from a public route. */
  private static final String PUBLIC_HEADER = "Roundtrip-Public";

  /**
   * One question, and how it is to be answered.
   *
   * @param inPublic whether errors must say nothing of the model's server or the settings
   */
  private record Asked(NewQuestion body, Question question, boolean streamed, boolean inPublic) {
    static Asked by(Request request, NewQuestion body, boolean inPublic) {
      String accept = request.http().getHeader(HttpHeaders.ACCEPT);
      return new Asked(
          body,
          questionOf("question", body.question()),
          accept != null && accept.contains(StreamedBody.EVENTS),
          inPublic);
    }

    int hash() {
      return body.productId().hashCode() * 31 + question.hashCode();
    }
  }

  private final QuestionAnswerer answerer;
  private final Catalog catalog;
  private final CatalogTopic changes;
  private final Owners owners;
  private final Permits permits;
  private final Upgrade upgrade;
  private final Duration ownersTime;

  public AskRoutes(
      QuestionAnswerer answerer,
      Catalog catalog,
      CatalogTopic changes,
      Owners owners,
      Permits permits,
      Host host) {
    this.answerer = answerer;
    this.catalog = catalog;
    this.changes = changes;
    this.owners = owners;
    this.permits = permits;
    this.upgrade = host.upgrade();
    // The owner may wait that long for a turn, for the model and for the backup, and briefly for a
    // permit and for Kafka.
    this.ownersTime = host.settings().duration("qa.timeout").multipliedBy(3).plusSeconds(4);
  }

  public void addTo(Routes routes) {
    routes.add(QuestionApi.ASK, Access.ASK, this::ask);
    routes.add(QuestionApi.CLEAR, Access.EDIT, this::clear);
  }

  /** A question must hold more than spaces of any kind. */
  static Question questionOf(String field, String text) {
    Question question = new Question(text);
    if (question.key().isEmpty()) {
      throw Problem.invalid(field, "must not be empty");
    }
    return question;
  }

  CompletionStage<Reply> askInPublic(Request request, NewQuestion body) {
    upgrade.require(2, "A question from a public page");
    Asked asked = Asked.by(request, body, true);
    return owners.answer(
        asked.hash(), () -> passed(asked, owners.ownToken()), () -> answerHere(asked));
  }

  private CompletionStage<Reply> ask(Request request) {
    Asked asked =
        Asked.by(
            request,
            request.body(NewQuestion.class),
            request.http().getHeader(PUBLIC_HEADER) != null);
    if (asked.streamed() || asked.body().visitor() != null) {
      upgrade.require(2, asked.streamed() ? "A streamed answer" : "A question with a visitor");
    }
    return owners.answer(
        request,
        asked.hash(),
        () -> passed(asked, Owners.headersOf(request, "Authorization")),
        () -> answerHere(asked));
  }

  private Owners.Passed passed(Asked asked, Map<String, String> token) {
    Map<String, String> headers = new HashMap<>(token);
    if (asked.streamed()) {
      headers.put("Accept", StreamedBody.EVENTS);
    }
    if (asked.inPublic()) {
      headers.put(PUBLIC_HEADER, "true");
    }
    return new Owners.Passed(
        QuestionApi.ASK, headers, Json.bytes(asked.body()), ownersTime, AnswerEvents.BROKEN_OFF);
  }

  private CompletionStage<Reply> answerHere(Asked asked) {
    Prompt prompt = catalog.promptFor(asked.body().productId(), asked.question());
    String visitor = asked.body().visitor();
    if (visitor == null) {
      return replyOf(asked, answerer.ask(prompt));
    }
    return answerer
        .askAs(prompt, () -> permits.take(visitor))
        .thenCompose(reader -> replyOf(asked, reader))
        .exceptionallyCompose(
            failure ->
                failure.getCause() instanceof Permits.LimitReachedException refusal
                    ? refusal.reply().now()
                    : failedFuture(failure));
  }

  private static CompletionStage<Reply> replyOf(Asked asked, StreamReader<String, Whole> reader) {
    if (asked.streamed()) {
      return new AnswerEvents(reader, failure -> problemOf(asked, failure)).asEvents().now();
    }
    return reader
        .whole()
        .handle(
            (whole, failure) ->
                failure == null
                    ? Reply.of(200, "application/json", whole.json(reader.source()))
                    : problemOf(asked, failure).reply());
  }

  private static Problem problemOf(Asked asked, Throwable failure) {
    NoAnswerException none =
        NoAnswerException.in(failure).orElseThrow(() -> new CompletionException(failure));
    return new Problem(
        none.reason().status(),
        asked.inPublic()
            ? "The question could not be answered. Ask again."
            : requireNonNull(none.getMessage()));
  }

  private CompletionStage<Reply> clear(Request request) {
    AnswersToClear body = request.body(AnswersToClear.class);
    return changes
        .clearAnswers(
            body.productId(),
            body.question() == null ? null : questionOf("question", body.question()),
            request.caller().name())
        .thenApply(done -> Reply.ok(new Cleared(true)));
  }
}
