package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Printing a label without the carrier's key. */
class LabelsTest {
  @AfterEach
  void calm() {
    SHOP.faults("{}");
  }

  @Test
  void aLabelIsFetchedFromTheCarrierEachTimeUntilItIsVoided() {
    SHOP.setStock("label-mug", 1);
    String code = SHOP.place(order("label-1", "label-mug", 1)).get("trackingCode").asText();

    Shop.Answer pdf = SHOP.get("/labels/label-1/1");
    assertThat(pdf.text()).startsWith("%PDF-").contains(code);
    assertThat(pdf.headers().firstValue("Content-Type")).hasValue("application/pdf");
    assertThat(pdf.headers().firstValue("Cache-Control")).hasValue("no-store");
    assertThat(SHOP.get("/labels/label-1/1?format=zpl").text()).startsWith("^XA").contains(code);
    assertThat(SHOP.get("/labels/label-1/1?format=gif").status()).isEqualTo(400);
    assertThat(SHOP.get("/labels/label-1/2").status()).isEqualTo(404);

    SHOP.faults("{'lookup': {'mode': 'down'}}");
    assertThat(SHOP.get("/labels/label-1/1").status()).isEqualTo(503);
    SHOP.faults("{}");
    SHOP.post("/orders/label-1/cancel", "").ok();
    Views.awaitEvent(SHOP, "label-1", "ShipmentCancelled");
    assertThat(SHOP.get("/labels/label-1/1").status()).isEqualTo(409);
  }
}
