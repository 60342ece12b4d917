package dev.roundtrip.qa.visitors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VisitorsTest {
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final VisitorLimit limit = new VisitorLimit(20, () -> now);

  @Test
  void aVisitorHasTheirCallsAgainAfterAnHour() {
    assertThat(IntStream.range(0, 25).filter(call -> limit.take("a") == 0)).hasSize(20);
    now = now.plusSeconds(3599);
    assertThat(limit.take("a")).isEqualTo(1);
    assertThat(limit.take("b")).isZero();
    now = now.plusSeconds(1);
    assertThat(limit.take("a")).isZero();
  }

  @Test
  void aMillionVisitorsStayWithinTheBoundAndFreeNobodyWhoKeepsAsking() {
    int scriptsCalls = 0;
    for (int visitor = 0; visitor < 1_000_000; visitor++) {
      limit.take("visitor " + visitor);
      if (visitor % 100 == 0 && limit.take("script") == 0) {
        scriptsCalls++;
      }
    }

    assertThat(limit.remembered()).isLessThanOrEqualTo(VisitorLimit.MAX_VISITORS);
    assertThat(scriptsCalls).isEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1       | 192.0.2.9                       | 192.0.2.1
          10.0.0.7        | 192.0.2.9                       | 192.0.2.9
          10.0.0.7        | 192.0.2.5, 192.0.2.9, 10.0.3.3  | 192.0.2.9
          10.0.0.7        | 192.0.2.9:4711                  | 192.0.2.9
          10.0.0.7        | 192.0.2.9, unknown              | 10.0.0.7
          ::1             | [2001:db8::1]:4711              | 2001:db8::2
          ::ffff:10.0.0.7 | 192.0.2.9                       | 192.0.2.9
          """)
  void onlyANamedProxyIsBelieved(String peer, String forwardedFor, String visitor) {
    Addresses named = new Addresses(Settings.of(Map.of("qa.proxies", "10.0.0.0/16,::1")));
    Addresses unnamed = new Addresses(Settings.of(Map.of()));

    assertThat(named.visitorOf(peer, List.of(forwardedFor)))
        .isEqualTo(unnamed.visitorOf(visitor, List.of("192.0.2.77")))
        .isNotEqualTo(unnamed.visitorOf("192.0.2.77", List.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"proxy.example", "10.0.0.0/33", "*"})
  void aProxyMustBeAnAddressOrARange(String proxy) {
    assertThatThrownBy(() -> new Addresses(Settings.of(Map.of("qa.proxies", proxy))))
        .hasMessageContaining("qa.proxies");
  }
}
