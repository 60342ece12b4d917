package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.benchmarks.FakeClock;
import dev.roundtrip.broker.EmbeddedBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A real {@code dev} whose wall clock is stepped. */
@EnabledOnOs(OS.LINUX)
class ClockStepTest {
  private final Path data = Folders.next();
  private final FakeClock clock = new FakeClock(Folders.next().resolve("offset"));

  @Tag("heavy")
  @Test
  void ordersGoOnWhileTheWallClockStepsBackAndForth() throws Exception {
    int port = EmbeddedBroker.freePort(0);
    try (RoundtripProcess dev =
        RoundtripProcess.startWith(
            clock.environment(), "dev", "--data", data, "--port", port, "--kafka-port", 0)) {
      dev.awaitOutput("is ready");
      Shop shop = new Shop("http://127.0.0.1:" + port);
      shop.setStock("mug", 1_000_000);
      assertThat(shop.post("/steps/shipping/pause", Map.of()).status()).isEqualTo(200);
      assertThat(shop.post("/orders", order("held", "mug", 1)).status()).isEqualTo(202);
      clock.set(Duration.ofHours(2));
      eventually().during(Duration.ofSeconds(3)).until(() -> pending(shop, "held"));
      assertThat(shop.post("/steps/shipping/resume", Map.of()).status()).isEqualTo(200);
      shop.awaitView("held", view -> view.get("status").asText().equals("COMPLETED"));

      clock.set(Duration.ofMinutes(-1));
      // For longer than a consumer's session, which ends if its heartbeats stand still.
      for (long end = System.nanoTime() + Duration.ofSeconds(8).toNanos();
          System.nanoTime() < end; ) {
        Instant sent = Instant.now();
        var view = shop.place(order("at-" + sent.toEpochMilli(), "mug", 1));

        assertThat(view.get("status").asText()).isEqualTo("COMPLETED");
        assertThat(Instant.parse(view.get("placedAt").asText()))
            .isBetween(sent.minusSeconds(2), Instant.now().plusSeconds(2));
      }
      assertThat(Files.readString(data.resolve("roundtrip.log")))
          .containsPattern("wall clock has stepped by 7[0-9]{3} s")
          .containsPattern("wall clock has stepped by -[0-9]{2} s")
          .doesNotContain("fenced", "UNKNOWN_MEMBER_ID");
    }
  }

  private static boolean pending(Shop shop, String orderId) {
    return shop.view(orderId).get("status").asText().equals("PENDING");
  }
}
