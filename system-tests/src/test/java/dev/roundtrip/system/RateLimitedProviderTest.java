package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A burst of orders that queues behind our own default limits for longer than the deadline. With
 * {@code -Dburst=2000} it runs at full size and with the default deadlines, in about three minutes.
 */
class RateLimitedProviderTest {
  private static final int FULL_SIZE = 2000;
  private static final int ORDERS = Integer.getInteger("burst", 120);
  private static final int REQUESTS_A_SECOND = 100;

  /** The requests a second that Stripe allows on one endpoint. */
  private static final int ONE_ENDPOINT = 25;

  /** If the sandbox stalls for half a second, these count in the second after their own. */
  private static final int LATE_ARRIVALS = ONE_ENDPOINT / 2;

  @Test
  void ourOwnQueueKeepsToTheLimitsAndTimesNoOrderOut() {
    Settings none = Settings.of(Map.of());
    try (Host provider = Host.listen(none, 0)) {
      provider.run(List.of(Sandbox.open(provider, Folders.next())));
      Shop sandbox = new Shop("http://" + provider.address());
      sandbox.put("/sandbox/limit", Map.of("requestsPerSecond", REQUESTS_A_SECOND)).ok();
      Settings settings = none;
      for (String step : List.of("payment", "shipping")) {
        settings = settings.with(step + ".url", sandbox.url()).with(step + ".key", "sk_test_burst");
        settings = ORDERS < FULL_SIZE ? settings.with(step + ".deadline", "4s") : settings;
      }

      try (Dev dev = Dev.start(settings, Folders.next(), 0, 0)) {
        Shop shop = new Shop(dev.url());
        shop.setStock("MUG", ORDERS);
        Instant began = Instant.now();
        shop.placeAll(
            IntStream.range(0, ORDERS).mapToObj(number -> Shop.order("BURST-" + number, "MUG", 1)));
        JsonNode status =
            Shop.eventually()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> shop.get("/status/orders").ok(), now -> !now.has("oldestOpen"));

        assertThat(status.at("/counts/COMPLETED").asInt()).as(status.toString()).isEqualTo(ORDERS);
        assertThat(sandbox.ledger("charges", "BURST-")).hasSize(ORDERS);
        JsonNode limit = sandbox.get("/sandbox/limit").ok();
        assertThat(limit.get("busiestEndpoint").asInt()).isBetween(1, ONE_ENDPOINT + LATE_ARRIVALS);
        assertThat(limit.get("turnedAway").asInt()).isZero();
        assertThat(Duration.between(began, Instant.now()))
            .as("the queue must outlast the deadline, or this proves nothing")
            .isGreaterThan(settings.duration("payment.deadline"));
      }
    }
  }
}
