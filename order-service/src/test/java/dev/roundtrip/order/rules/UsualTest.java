package dev.roundtrip.order.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsualTest {
  private static final Order PLAIN =
      new Order("o", List.of(Line.of("mug", 1)), 5000, "JPY", "main", "pm", null, Sale.HOME, null);

  @Test
  void onlyAnOrderThatFormatOneWouldMisreadWaitsForTheUpgrade() {
    assertThat(newFeature(Terms.Capture.CHECKOUT, Order.Labelling.CHECKOUT)).isNull();
    assertThat(newFeature(Terms.Capture.CHECKOUT, Order.Labelling.PACKING)).contains("packing");
    assertThat(newFeature(Terms.Capture.DISPATCH, Order.Labelling.CHECKOUT)).contains("charged");
  }

  private static String newFeature(Terms.Capture capture, Order.Labelling labelling) {
    return new Usual(capture, labelling).newFeatureOf(PLAIN);
  }
}
