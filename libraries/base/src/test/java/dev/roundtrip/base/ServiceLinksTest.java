package dev.roundtrip.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kubernetes describes each Service in the environment of every pod beside it. */
class ServiceLinksTest {
  @ParameterizedTest
  @ValueSource(strings = {"ROUNDTRIP", "ROUNDTRIP_PAYMENT", "ROUNDTRIP_KAFKA"})
  void theyAreNoSettings(String service) {
    Map<String, String> environment =
        Map.of(
            service + "_PORT",
            "tcp://127.0.0.1:80",
            service + "_SERVICE_HOST",
            "127.0.0.1",
            service + "_SERVICE_PORT",
            "80",
            service + "_SERVICE_PORT_HTTP_ALT",
            "80",
            service + "_PORT_80_TCP",
            "tcp://127.0.0.1:80",
            service + "_PORT_80_TCP_PROTO",
            "tcp",
            service + "_PORT_80_TCP_PORT",
            "80",
            service + "_PORT_53_UDP_ADDR",
            "127.0.0.1",
            "ROUNDTRIP_KAFKA_SASL_KERBEROS_SERVICE_NAME",
            "kafka");

    assertThat(Settings.load(null, environment, Map.of()).under(""))
        .isEqualTo(Map.of("kafka.sasl.kerberos.service.name", "kafka"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROUNDTRIP_PORT", "ROUNDTRIP_HTTP_PORT", "ROUNDTRIP_PAYMENT_RAET"})
  void aMisspeltSettingIsStillAnError(String name) {
    assertThatThrownBy(() -> Settings.load(null, Map.of(name, "80"), Map.of()))
        .hasMessageContaining("There is no setting named");
  }
}
