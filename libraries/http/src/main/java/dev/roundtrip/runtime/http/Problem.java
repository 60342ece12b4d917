package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/** A request that cannot be met. Thrown from an endpoint, it becomes an RFC 9457 answer. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private record Body(
      String type, String title, int status, String detail, @Nullable String field) {}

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

  public int status() {
    return status;
  }

  public Reply reply() {
    Body body =
        new Body(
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
