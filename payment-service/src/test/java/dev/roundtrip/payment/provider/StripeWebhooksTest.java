package dev.roundtrip.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeWebhooksTest {
  /** What Stripe's Node client makes of the body {} at the second 1000, with whsec_new. */
  private static final String SIGNATURE =
      "42b84397897e4cfca9c62faee7d69479fcc2e924e0f1b9c3ade8f68865c820a7";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t=1000,v1=%s              | {}  | 1000 | true
          t=1000,v1=00,v1=%s,v0=00  | {}  | 1300 | true
          t=1000,v1=%s              | {}  | 1301 | false
          t=1000,v1=%s              | {}  | 699  | false
          t=1000,v1=%s              | { } | 1000 | false
          t=1001,v1=%s              | {}  | 1000 | false
          t=1000,t=5000,v1=%s       | {}  | 5000 | false
          t=1000,v0=%s              | {}  | 1000 | false
          t=1000,v1=                | {}  | 1000 | false
          t=soon,v1=%s              | {}  | 1000 | false
          v1=%s                     | {}  | 1000 | false
          """)
  void onlyARecentSignatureOfTheBodyIsGenuine(String header, String body, long now, boolean is) {
    StripeWebhooks webhooks = new StripeWebhooks(List.of("whsec_old", "whsec_new"));

    assertThat(
            webhooks.genuine(
                header.formatted(SIGNATURE), body.getBytes(UTF_8), Instant.ofEpochSecond(now)))
        .isEqualTo(is);
  }
}
