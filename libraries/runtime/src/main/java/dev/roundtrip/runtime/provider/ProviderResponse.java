package dev.roundtrip.runtime.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.step.OutcomeSanitizer;
import io.vertx.core.MultiMap;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/**
 * A provider's answer. Its error, if it has one, is the object {@code error} with a {@code code}.
 */
public record ProviderResponse(int status, MultiMap headers, JsonNode body) {

  public boolean ok() {
    return status / 100 == 2;
  }

  /** The body of a success. Anything else leaves the outcome unknown. */
  public JsonNode orTrouble() {
    if (!ok()) {
      throw Trouble.unknown(code());
    }
    return body;
  }

  public JsonNode error() {
    return body.path("error");
  }

  public String code() {
    return token(error(), "code").orElse("http_" + status);
  }

  /** An id or a short code, which is safe in a URL's path and in the permanent log. */
  public static Optional<String> token(JsonNode object, String field) {
    return Optional.ofNullable(object.path(field).textValue()).filter(OutcomeSanitizer::passes);
  }

  /** An id or a short code without which the answer means nothing. */
  public static String required(JsonNode object, String field) {
    return token(object, field).orElseThrow(ProviderResponse::malformed);
  }

  public static Trouble malformed() {
    return Trouble.unknown("malformed_answer");
  }

  /** By the provider's own clock, if it says. */
  public Optional<Instant> time() {
    return Optional.ofNullable(headers.get("Date"))
        .map(date -> OffsetDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
  }
}
