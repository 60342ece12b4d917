package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionApi.AnswerSource;
import dev.roundtrip.api.questions.QuestionApi.AnswerView;
import dev.roundtrip.api.questions.QuestionApi.AnswersToClear;
import dev.roundtrip.api.questions.QuestionApi.Cleared;
import dev.roundtrip.api.questions.QuestionApi.NewQuestion;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Model;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.qa.kafka.Follower;
import dev.roundtrip.qa.provider.NoAnswerException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/**
 * Asking, and clearing a wrong answer. Each question has one owner among the instances, and the
 * others pass it on, so identical questions meet. If the owner cannot be had, it is answered here.
 */
public final class AskRoutes {
  /** How far the instance that passed a question on had read the catalog. */
  private static final String VERSION_HEADER = "Roundtrip-Catalog";

  private static final Duration MAX_CATALOG_LAG = Duration.ofSeconds(1);

  private final Model answerer;
  private final Catalog catalog;
  private final Follower follower;
  private final CatalogTopic changes;
  private final PartitionRouter<?> router;
  private final Duration ownersTime;
  private final Map<Source, Counter> answers = new EnumMap<>(Source.class);
  private final Counter errors;

  public AskRoutes(
      Model answerer,
      Catalog catalog,
      Follower follower,
      CatalogTopic changes,
      PartitionRouter<?> router,
      Host host) {
    this.answerer = answerer;
    this.catalog = catalog;
    this.follower = follower;
    this.changes = changes;
    this.router = router;
    // The owner may wait that long for a turn, and as long again for the model.
    this.ownersTime = host.settings().duration("qa.timeout").multipliedBy(2).plus(MAX_CATALOG_LAG);
    for (Source source : Source.values()) {
      answers.put(source, counter(host, source.name().toLowerCase(Locale.ROOT)));
    }
    this.errors = counter(host, "error");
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

  private CompletionStage<Reply> ask(Request request) {
    NewQuestion body = request.body(NewQuestion.class);
    String productId = body.productId();
    Question question = questionOf("question", body.question());
    String version = request.http().getHeader(VERSION_HEADER);
    if (version != null) {
      // An edit that the other instance has confirmed must show in this answer.
      return follower
          .reached(version.matches("[0-9]{1,18}") ? Long.parseLong(version) : 0, MAX_CATALOG_LAG)
          .handle((reached, late) -> answerHere(productId, question))
          .thenCompose(reply -> reply);
    }
    int hash = productId.hashCode() * 31 + question.hashCode();
    if (router.owns(hash)) {
      return answerHere(productId, question);
    }
    return router
        .passOn(
            request, hash, ownersTime, Map.of(VERSION_HEADER, Long.toString(follower.version())))
        .thenCompose(
            reply -> reply.map(Reply::now).orElseGet(() -> answerHere(productId, question)));
  }

  private CompletionStage<Reply> answerHere(String productId, Question question) {
    return answerer
        .answer(catalog.promptFor(productId, question))
        .handle((answer, failure) -> failure == null ? replyOf(answer) : problemOf(failure));
  }

  private Reply replyOf(Answer answer) {
    requireNonNull(answers.get(answer.source())).increment();
    return Reply.ok(
        new AnswerView(
            answer.text(),
            AnswerSource.valueOf(answer.source().name()),
            answer.truncated() ? true : null));
  }

  private Reply problemOf(Throwable failure) {
    errors.increment();
    NoAnswerException none =
        NoAnswerException.in(failure).orElseThrow(() -> new CompletionException(failure));
    int status =
        switch (none.reason()) {
          case FAILED -> 502;
          case TIMED_OUT -> 504;
          case OVERLOADED -> 429;
        };
    return new Problem(status, requireNonNull(none.getMessage())).reply();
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

  private static Counter counter(Host host, String source) {
    return host.meters().counter("roundtrip.questions", "source", source);
  }
}
