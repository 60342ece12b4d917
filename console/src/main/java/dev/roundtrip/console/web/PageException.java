package dev.roundtrip.console.web;

/** A request that the console itself cannot meet, and the key of the sentence that says why. */
public final class PageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String key;

  public PageException(int status, String key) {
    super(key, null, false, false);
    this.status = status;
    this.key = key;
  }

  public static PageException invalid(String field) {
    return new PageException(400, "invalid." + field);
  }

  int status() {
    return status;
  }

  String key() {
    return key;
  }
}
