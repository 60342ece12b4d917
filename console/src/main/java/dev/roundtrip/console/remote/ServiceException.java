package dev.roundtrip.console.remote;

import static java.util.Objects.requireNonNull;

/** A service refused a request, or did not answer it. The message is its own, in English. */
public final class ServiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  public static final int NO_ANSWER = 0;
  public static final String KAFKA = "kafka";

  private final String service;
  private final int status;
  private final String field;

  ServiceException(String service, int status, String detail, String field) {
    super(detail, null, false, false);
    this.service = service;
    this.status = status;
    this.field = field;
  }

  public static ServiceException noAnswer(String service, String detail) {
    return new ServiceException(service, NO_ANSWER, detail, "");
  }

  public String service() {
    return service;
  }

  public int status() {
    return status;
  }

  /** The field that was refused, or empty. */
  public String field() {
    return field;
  }

  public String detail() {
    return requireNonNull(getMessage());
  }

  /** Whether the service said no, as opposed to being out of order. */
  public boolean refusal() {
    return status / 100 == 4 && status != 429;
  }
}
