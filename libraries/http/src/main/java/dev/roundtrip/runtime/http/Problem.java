package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.ProblemDetails;
import dev.roundtrip.base.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that cannot be met. Thrown from an endpoint, it becomes an RFC 9457 answer. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final @Nullable String field;

  public Problem(int status, String detail) {
    this(status, detail, null);
  }

  public Problem(int status, String detail, @Nullable String field) {
    super(detail, null, false, false);
    this.status = status;
    this.field = field;
  }

  /** A 400 that starts with the field's name: {@code invalid("amount", "is missing")}. */
  public static Problem invalid(String field, String whatIsWrong) {
    return new Problem(400, field + " " + whatIsWrong + ".", field);
  }

  /** A 400 for a name that the route does not take. */
  static Problem unknown(String path, String name, String kind, List<String> known) {
    return invalid(
        path + name.substring(0, Math.min(name.length(), Fields.MAX_ID_LENGTH)),
        "is not a known "
            + kind
            + (known.isEmpty()
                ? ". This route takes none, and nothing was done"
                : ". Use " + String.join(", ", known)));
  }

  public int status() {
    return status;
  }

  public @Nullable String field() {
    return field;
  }

  public Reply reply() {
    ProblemDetails body =
        new ProblemDetails(
            "about:blank",
            HttpResponseStatus.valueOf(status).reasonPhrase(),
            status,
            requireNonNull(getMessage()),
            field);
    Reply reply = Reply.of(status, "application/problem+json", Json.bytes(body));
    return switch (status) {
      case 401 -> reply.with("WWW-Authenticate", "Bearer");
      case 429, 503 -> reply.with("Retry-After", "1");
      default -> reply;
    };
  }
}
