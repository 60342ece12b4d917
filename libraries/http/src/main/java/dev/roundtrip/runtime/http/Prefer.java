package dev.roundtrip.runtime.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The wait in a {@code Prefer} header. Other preferences are for other servers on the way, and RFC
 * 7240 has us pass over them.
 */
final class Prefer {
  private static final CharSequence HEADER = HttpHeaders.createOptimized("Prefer");
  private static final Duration MAX_WAIT = Duration.ofMinutes(5);
  private static final Pattern NAMES_WAIT = Pattern.compile("\\bwait\\b", Pattern.CASE_INSENSITIVE);
  private static final Pattern SECONDS =
      Pattern.compile("\\s*=\\s*(\"?)([0-9]{1,18})\\1\\s*(?:[,;]|$)");

  private record Parsed(List<String> lines, Duration patience) {}

  /** A program sends the same header every time, and the patterns cost as much as its JSON. */
  private static volatile Parsed latest = new Parsed(List.of(), Duration.ZERO);

  private Prefer() {}

  /** Throws a {@link Problem} if the wait cannot be read. */
  static Duration patienceOf(HttpServerRequest http) {
    if (!http.headers().contains(HEADER)) {
      return Duration.ZERO;
    }
    List<String> lines = http.headers().getAll(HEADER);
    Parsed parsed = latest;
    if (!parsed.lines().equals(lines)) {
      parsed = new Parsed(lines, waitIn(String.join(",", lines)));
      latest = parsed;
    }
    return parsed.patience();
  }

  private static Duration waitIn(String prefer) {
    Matcher wait = NAMES_WAIT.matcher(prefer);
    if (!wait.find()) {
      return Duration.ZERO;
    }
    Matcher seconds = SECONDS.matcher(prefer).region(wait.end(), prefer.length());
    if (!seconds.lookingAt() || wait.find()) {
      throw Problem.invalid("Prefer", "must give wait once, in whole seconds, such as wait=30");
    }
    return Duration.ofSeconds(Math.min(Long.parseLong(seconds.group(2)), MAX_WAIT.toSeconds()));
  }
}
