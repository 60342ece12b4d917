package dev.roundtrip.order.http;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelCodeTest {
  @Test
  void realNamesAndCodesAreTaken() {
    assertThatCode(
            () -> {
              List.of("Japan Post", "ヤマト運輸", "J&T Express", "ゆうパック")
                  .forEach(LabelCode.CARRIER::check);
              List.of("UPS", "FedEx:FEDEX_2_DAY").forEach(LabelCode.SERVICE::check);
              List.of("1234-5678-9012", "EJ 123 456 789 JP")
                  .forEach(LabelCode.TRACKING_CODE::check);
            })
        .doesNotThrowAnyException();
  }

  @Test
  void freeTextIsRefused() {
    for (LabelCode code : LabelCode.values()) {
      for (String text :
          List.of("sato@example.com", "Ms Sato, 1-1 Tokyo", "a\nb", "a".repeat(65))) {
        assertThatThrownBy(() -> code.check(text)).hasMessageContaining("free text");
      }
    }
  }
}
