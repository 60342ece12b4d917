package dev.roundtrip.qa.provider;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.provider.NoAnswerException.Reason;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what an OpenAI-compatible server says. */
final class Completions {
  /** These come as 429 too, but no wait ends them. */
  private static final Set<String> OUT_OF_CREDIT =
      Set.of(
          "insufficient_quota",
          "credit_balance_exhausted",
          "organization_usage_limit_exceeded",
          "organization_spend_limit_exceeded",
          "project_spend_limit_exceeded");

  private Completions() {}

  static Answer answerIn(byte[] body) {
    JsonNode completion = parse(body);
    TokenCount tokens = tokensIn(completion.path("usage"));
    JsonNode choice = completion.path("choices").path(0);
    JsonNode message = choice.path("message");
    String finish = choice.path("finish_reason").asText();
    String text = requireNonNullElse(message.path("content").textValue(), "");
    if (!message.isObject()) {
      throw failed("The model's server sent something other than a chat completion.", tokens);
    }
    if (finish.equals("content_filter") || !message.path("refusal").asText("").isBlank()) {
      throw failed("The model refused to answer.", tokens);
    }
    if (text.isBlank()) {
      throw failed(
          finish.equals("length")
              ? "The model used up qa.max-tokens before it wrote an answer."
              : "The model's answer was empty.",
          tokens);
    }
    return new Answer(text, Source.MODEL, tokens, !finish.equals("stop"));
  }

  static boolean outOfCredit(byte[] body) {
    JsonNode error = parse(body).path("error");
    return OUT_OF_CREDIT.contains(error.path("type").asText())
        || OUT_OF_CREDIT.contains(error.path("code").asText());
  }

  /** Only the code is passed on: a provider's message can quote the key or the question. */
  static NoAnswerException errorIn(int status, byte[] body) {
    String code = parse(body).path("error").path("code").asText("");
    return failed(
        "The model's server answered "
            + status
            + (code.matches("[a-z_]{1,60}") ? " (" + code + ")." : ".")
            + switch (status) {
              case 401, 403 -> " Check qa.key.";
              case 404 -> " Check qa.url and qa.model.";
              default -> "";
            },
        TokenCount.NONE);
  }

  static NoAnswerException failed(String why, @Nullable TokenCount tokens) {
    return new NoAnswerException(Reason.FAILED, why, tokens);
  }

  private static @Nullable TokenCount tokensIn(JsonNode usage) {
    int input = usage.path("prompt_tokens").asInt(-1);
    int output = usage.path("completion_tokens").asInt(-1);
    int cached = usage.path("prompt_tokens_details").path("cached_tokens").asInt(0);
    return input < 0 || output < 0
        ? null
        : new TokenCount(input, Math.max(0, Math.min(cached, input)), output);
  }

  private static JsonNode parse(byte[] body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException | NumberFormatException e) {
      return Json.MAPPER.missingNode();
    }
  }
}
