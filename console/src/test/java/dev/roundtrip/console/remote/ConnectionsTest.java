package dev.roundtrip.console.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Who is blamed when a service gives no answer. */
class ConnectionsTest {
  @Test
  void aServiceThatRunsIsNotBlamedForKafkaButOneThatIsGoneIs() throws IOException {
    ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    String url = "http://127.0.0.1:" + silent.getLocalPort();
    try (silent) {
      assertThat(blamed(url, "100ms", true)).isEqualTo("kafka");
      assertThat(blamed(url, "100ms", false)).isEqualTo("order");
    }
    assertThat(blamed(url, "60s", true)).isEqualTo("order");
  }

  private static String blamed(String url, String timeout, boolean kafkaSilent) {
    Settings settings = Settings.of(Map.of("url", url, "console.timeout", timeout));
    return new Connections(settings, () -> kafkaSilent)
        .as("")
        .orders()
        .glance()
        .failure()
        .orElseThrow()
        .service();
  }
}
