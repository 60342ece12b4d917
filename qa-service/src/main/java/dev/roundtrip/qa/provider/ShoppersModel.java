package dev.roundtrip.qa.provider;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Source;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Puts a shopper's question to the model, and gives back only what a shopper may read. */
public final class ShoppersModel {
  private final Models models;
  private final ReasoningHabits habits = new ReasoningHabits();
  private final String maxTokensField;
  private final int maxTokens;
  private final boolean streamed;

  public ShoppersModel(Models models, Settings settings) {
    this.models = models;
    this.maxTokensField = settings.text("qa.max-tokens-field");
    this.maxTokens = settings.count("qa.max-tokens");
    this.streamed = settings.flag("qa.stream");
  }

  /** The words add up to the answer's text, unless some of them turn out to have been reasoning. */
  public CompletableFuture<Answer> answer(
      Prompt prompt, Asker asker, Models.Booking booking, Consumer<String> words) {
    ObjectNode body = Json.MAPPER.createObjectNode().put("model", prompt.model());
    ArrayNode messages = body.put(maxTokensField, maxTokens).putArray("messages");
    messages.addObject().put("role", "system").put("content", prompt.briefing().text());
    messages.addObject().put("role", "user").put("content", prompt.question().text());

    AtomicReference<ReasoningFilter> filter = new AtomicReference<>();
    Consumer<String> say =
        text -> Optional.of(text).filter(Predicate.not(String::isEmpty)).ifPresent(words);
    return models
        .call(
            new ChatCall(body, streamed, asker),
            (model, call) -> {
              // Only now is it known whether the model or its backup answers.
              filter.set(new ReasoningFilter(habits, model));
              return booking.book(model, call);
            },
            chunk -> {
              JsonNode choice = chunk.path("choices").path(0);
              if (!Completion.refused(choice)) {
                String more = ChatJson.textOf(choice.path("delta").path("content"));
                say.accept(requireNonNull(filter.get()).add(more));
              }
            })
        .thenApply(
            completion -> {
              ReasoningFilter read = requireNonNull(filter.get());
              say.accept(read.end(completion.finished()));
              return answerOf(completion, read.text());
            });
  }

  private static Answer answerOf(Completion completion, String text) {
    JsonNode choice = completion.body().path("choices").path(0);
    String finish = choice.path("finish_reason").asText();
    if (Completion.refused(choice)) {
      throw NoAnswerException.failed("The model refused to answer.", completion.billed());
    }
    if (text.isBlank()) {
      throw NoAnswerException.failed(
          finish.equals("length")
              ? "The model used up qa.max-tokens before it wrote an answer."
              : "The model's answer was empty.",
          completion.billed());
    }
    return new Answer(
        text, Source.MODEL, completion.tokens(), !finish.equals("stop"), completion.model());
  }
}
