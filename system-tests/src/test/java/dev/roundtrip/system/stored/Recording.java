package dev.roundtrip.system.stored;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What a release was sent and what it answered, just before it was killed.
 *
 * @param orders each order as it was sent, by its id
 * @param answers by the path that was read
 * @param webhookIds of the webhooks that were tried and refused
 * @param audit the audit of the archive
 */
record Recording(
    Map<String, JsonNode> orders,
    Map<String, JsonNode> answers,
    Set<String> webhookIds,
    JsonNode audit) {
  static final String FILE = "recording.json";
  static final String DATA = "data";
  static final String ARCHIVE = "archive";

  /** No clock may run out while a recording lies in the repository. */
  static final String DECADES = "18250d";

  /** Settings under which no time limit moves an order. */
  static Map<String, String> settings(String webhooksUrl) {
    Map<String, String> settings = new HashMap<>();
    settings.put("webhooks.url", webhooksUrl);
    settings.put("webhooks.secret", "whsec_" + "A".repeat(32));
    settings.put("inventory.hold", DECADES);
    for (String step : Set.of("payment", "shipping")) {
      settings.put(step + ".deadline", DECADES);
      settings.put(step + ".overdue", DECADES);
    }
    return settings;
  }
}
