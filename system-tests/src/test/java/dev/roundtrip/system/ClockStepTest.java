package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.roundtrip.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real {@code dev} whose wall clock is stepped by libfaketime. */
@Tag("heavy")
class ClockStepTest {
  private final Path data = Folders.next();
  private final Path offset = Folders.next().resolve("offset");

  @Test
  void ordersGoOnWhileTheWallClockStepsBackAndForth() throws IOException {
    Optional<Path> library = libfaketime();
    assumeTrue(library.isPresent(), "Debian's faketime is not installed");
    step("+0");
    int port = EmbeddedBroker.freePort(0);
    Map<String, String> faked =
        Map.of(
            "LD_PRELOAD", library.get().toString(),
            "FAKETIME_TIMESTAMP_FILE", offset.toString(),
            "FAKETIME_CACHE_DURATION", "1",
            "FAKETIME_DONT_FAKE_MONOTONIC", "1",
            "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    try (RoundtripProcess dev =
        RoundtripProcess.startWith(
            faked, "dev", "--data", data, "--port", port, "--kafka-port", 0)) {
      // A JVM starts several times more slowly under libfaketime.
      eventually().atMost(Duration.ofMinutes(5)).until(() -> dev.output().contains("ready"));
      Shop shop = new Shop("http://127.0.0.1:" + port);
      shop.setStock("mug", 1_000_000);
      assertThat(shop.post("/steps/shipping/pause", Map.of()).status()).isEqualTo(200);
      shop.place(order("held", "mug", 1));
      step("+2h");
      eventually().during(Duration.ofSeconds(3)).until(() -> pending(shop, "held"));
      assertThat(shop.post("/steps/shipping/resume", Map.of()).status()).isEqualTo(200);
      shop.awaitView("held", view -> view.get("status").asText().equals("COMPLETED"));

      step("-60");
      // For longer than a consumer's session, which ends if its heartbeats stand still.
      for (long end = System.nanoTime() + Duration.ofSeconds(8).toNanos();
          System.nanoTime() < end; ) {
        Instant sent = Instant.now();
        var view = shop.waiting().place(order("at-" + sent.toEpochMilli(), "mug", 1));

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

  private void step(String to) throws IOException {
    Files.move(Files.writeString(offset.resolveSibling("next"), to + "\n"), offset, ATOMIC_MOVE);
  }

  private static Optional<Path> libfaketime() {
    return Stream.of("x86_64", "aarch64")
        .map(cpu -> Path.of("/usr/lib", cpu + "-linux-gnu", "faketime", "libfaketime.so.1"))
        .filter(Files::exists)
        .findFirst();
  }
}
