package dev.roundtrip.order.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # status | Retry-After | failures | chance | pause in ms | all wait
          0        |             | 0        | 0      | 1000        | false
          500      |             | 0        | 1      | 1250        | false
          500      |             | 3        | 0.5    | 9000        | false
          500      |             | 9999     | 0      | 60000       | false
          429      |             | 0        | 0      | 1000        | true
          502      |             | 1        | 0      | 2000        | true
          504      |             | 0        | 0      | 1000        | true
          503      | PT2M        | 0        | 1      | 120250      | true
          503      | PT-5S       | 0        | 0      | 1000        | true
          429      | P365D       | 0        | 0      | 900000      | true
          """)
  void aFailureIsTriedAgainAfterABoundedPause(
      int status,
      @Nullable Duration retryAfter,
      int failures,
      double chance,
      long pause,
      boolean throttled) {
    assertThat(WebhookRules.after(status, Optional.ofNullable(retryAfter), failures, chance))
        .isEqualTo(new WebhookRules.Retry(Duration.ofMillis(pause), throttled));
  }
}
