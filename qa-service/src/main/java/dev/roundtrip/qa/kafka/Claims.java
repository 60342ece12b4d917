package dev.roundtrip.qa.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Decides which of several instances may check and change one thing in the catalog. Each writes a
 * claim to the catalog's topic, and the first holds until it is released. Claims and releases are
 * tombstones, which any release passes over and compaction removes.
 */
final class Claims {
  private static final String CLAIM = "claim";
  private static final String RELEASE = "release";

  /** Longer than a change may take. It frees what an instance held when it died. */
  private static final Duration LEASE = Duration.ofSeconds(30);

  /** One attempt to change the subject. */
  record Claim(String id, String subject) {
    static Claim on(String subject) {
      return new Claim(UUID.randomUUID().toString(), subject);
    }

    String key() {
      return String.join("/", CLAIM, id, subject);
    }

    String releaseKey() {
      return String.join("/", RELEASE, id, subject);
    }
  }

  private final Map<Claim, Long> heldSince = new HashMap<>();

  /** Goes by the records' own times, so that every instance decides alike. */
  synchronized void hear(String tombstoneKey, long timestamp) {
    String[] parts = tombstoneKey.split("/", 3);
    if (parts.length < 3) {
      return;
    }
    Claim claim = new Claim(parts[1], parts[2]);
    heldSince.values().removeIf(since -> Math.abs(timestamp - since) > LEASE.toMillis());
    if (parts[0].equals(RELEASE)) {
      heldSince.remove(claim);
    } else if (parts[0].equals(CLAIM)
        && heldSince.keySet().stream().noneMatch(held -> held.subject().equals(claim.subject()))) {
      heldSince.put(claim, timestamp);
    }
  }

  synchronized boolean holds(Claim claim) {
    return heldSince.containsKey(claim);
  }
}
