package dev.roundtrip.sandbox.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.http.Endpoint;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a request over HTTP passes before a provider reads it: the key, and the rate limit. */
public final class Gate {
  /** Live keys are wrong too: one that reaches a sandbox is a mistake that should show. */
  private static final Pattern WRONG_KEY = Pattern.compile("^$|wrong|^[sr]k_live_|^EZAK");

  /**
   * The rate limit.
   *
   * @param requestsPerSecond for each provider, or null for no limit
   * @param turnedAway the requests over it since it was set
   * @param busiestEndpoint the most requests that one endpoint has had in a second since then
   */
  public record Limit(@Nullable Integer requestsPerSecond, long turnedAway, int busiestEndpoint) {}

  private final Map<String, Integer> byProvider = new HashMap<>();
  private final Map<Endpoint, Integer> byEndpoint = new HashMap<>();
  private long second;
  private @Nullable Integer requestsPerSecond;
  private long turnedAway;
  private int busiestEndpoint;

  public synchronized Limit limit() {
    return new Limit(requestsPerSecond, turnedAway, busiestEndpoint);
  }

  public synchronized void limitTo(@Nullable Integer limit) {
    requestsPerSecond = limit;
    turnedAway = 0;
    busiestEndpoint = 0;
    beginSecond();
  }

  private void beginSecond() {
    byProvider.clear();
    byEndpoint.clear();
  }

  /** Counts a request to the provider, and says whether it is within the limit. */
  public synchronized boolean hasRoom(String provider, Endpoint endpoint) {
    long now = SteadyClock.SYSTEM.millis() / 1000;
    if (now != second) {
      second = now;
      beginSecond();
    }
    busiestEndpoint = Math.max(busiestEndpoint, byEndpoint.merge(endpoint, 1, Integer::sum));
    if (requestsPerSecond == null
        || byProvider.merge(provider, 1, Integer::sum) <= requestsPerSecond) {
      return true;
    }
    turnedAway++;
    return false;
  }

  /** Whether an {@code Authorization} header, Bearer or Basic, holds a test key. */
  public static boolean hasKey(@Nullable String authorization) {
    String[] parts = authorization == null ? new String[0] : authorization.split(" +", 2);
    if (parts.length != 2) {
      return false;
    }
    try {
      String key =
          parts[0].equalsIgnoreCase("Basic")
              ? new String(Base64.getDecoder().decode(parts[1]), UTF_8).split(":", 2)[0]
              : parts[1];
      return !WRONG_KEY.matcher(key).find();
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }
}
