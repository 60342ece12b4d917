package dev.roundtrip.cli.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DevShopTest {
  private static final Settings WITH_TOKENS = Settings.of(Map.of("auth.operator", "staff"));

  @ParameterizedTest
  @CsvSource({"http.host,0.0.0.0", "payment.key,sk_live_1", "shipping.key,EZAK1"})
  void aDevThatStrangersOrRealProvidersReachOpensItsShopOnlyWhenAsked(String key, String value) {
    Settings exposed = WITH_TOKENS.with(key, value);

    assertThat(DevShop.mayOpen(WITH_TOKENS)).isTrue();
    assertThat(DevShop.mayOpen(exposed)).isFalse();
    assertThat(DevShop.mayOpen(exposed.with("shop.public", "true"))).isTrue();
  }
}
