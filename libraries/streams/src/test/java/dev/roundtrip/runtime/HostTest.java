package dev.roundtrip.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Api;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HostTest {
  private record Stopping(String name, boolean closesLast, Runnable onClose) implements Service {
    @Override
    public void start(Api api) {}

    @Override
    public Optional<String> notReady() {
      return Optional.empty();
    }

    @Override
    public void close() {
      onClose.run();
    }
  }

  @Test
  void aServiceThatOthersCallStaysOpenUntilTheyHaveStopped() {
    CompletableFuture<String> firstToStop = new CompletableFuture<>();
    Service sandbox = new Stopping("sandbox", true, () -> firstToStop.complete("sandbox"));
    Service payment =
        new Stopping(
            "payment",
            false,
            () -> firstToStop.completeOnTimeout("payment", 200, MILLISECONDS).join());

    try (Host host = Host.listen(Settings.of(Map.of()), 0)) {
      host.run(List.of(sandbox, payment));
    }

    assertThat(firstToStop).isCompletedWithValue("payment");
  }
}
