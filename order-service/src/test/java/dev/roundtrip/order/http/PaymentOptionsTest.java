package dev.roundtrip.order.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PaymentOptionsTest {
  private static final Settings OVER_HTTP = Settings.of(Map.of("payment.protocol", "http"));

  @Test
  void aProviderThatOnlyChargesTakesNoBuyerAndNoLaterCapture() {
    PaymentOptions options = PaymentOptions.from(OVER_HTTP);

    options.check(order(Terms.Mode.TRANSFER, null));
    options.check(order(Terms.Mode.CHARGE, Terms.Capture.CHECKOUT));
    assertThatThrownBy(() -> options.check(order(Terms.Mode.BUYER, null)))
        .hasMessageStartingWith("payment.mode");
    assertThatThrownBy(() -> options.check(order(Terms.Mode.CHARGE, Terms.Capture.DISPATCH)))
        .hasMessageStartingWith("payment.capture");
    assertThatThrownBy(() -> PaymentOptions.from(OVER_HTTP.with("payment.capture", "dispatch")))
        .hasMessageContaining("payment.protocol");
  }

  private static Order order(Terms.Mode mode, Terms.Capture capture) {
    return new Order(
        "A",
        List.of(),
        5000,
        "JPY",
        "main",
        null,
        null,
        null,
        null,
        new Order.Payment(false, mode, capture, null, null));
  }
}
