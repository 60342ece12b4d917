package dev.roundtrip.sandbox.stripe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.http.Reply;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An error in Stripe's shape. One that is thrown is never stored under an idempotency key. */
final class StripeError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final ObjectNode error = Json.MAPPER.createObjectNode();

  StripeError(int status, String type, @Nullable String code, String message) {
    super(message, null, false, false);
    this.status = status;
    error.put("type", type).put("message", message);
    if (code != null) {
      error.put("code", code);
    }
  }

  static StripeError invalid(@Nullable String code, String message) {
    return new StripeError(400, "invalid_request_error", code, message);
  }

  static StripeError missing(int status, String param) {
    return new StripeError(status, "invalid_request_error", "resource_missing", "No such object.")
        .about(param);
  }

  static StripeError failed(int status) {
    return new StripeError(status, "api_error", null, "The sandbox failed, as it was asked to.");
  }

  StripeError about(String param) {
    error.put("param", param);
    return this;
  }

  Reply reply() {
    return Reply.json(status, Map.of("error", error));
  }
}
