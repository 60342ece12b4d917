package dev.roundtrip.api;

import org.jspecify.annotations.Nullable;

/** The body of every error. */
@Doc("An RFC 9457 problem. 429 and 503 carry Retry-After")
public record ProblemDetails(
    String type,
    String title,
    int status,
    @Doc("What is wrong") String detail,
    @Doc("Where it is wrong") @Nullable String field) {
  /** The detail of a 404 that is about the route, and not about an order or a SKU. */
  public static final String NO_SUCH_ROUTE = "There is no such route.";
}
