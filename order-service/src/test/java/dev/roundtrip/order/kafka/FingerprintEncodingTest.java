package dev.roundtrip.order.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Stored fingerprints were taken from these bytes. Add to them; never change them. */
class FingerprintEncodingTest {
  private static final String BARE =
      """
      {"orderId":"A","lines":[{"sku":"FEE","quantity":1,"goods":false}],"amount":0,"currency":"JPY","warehouse":"main"}""";
  private static final String FULL =
      """
      {"orderId":"B","lines":[{"sku":"MUG","quantity":2,"goods":true}],"amount":5000,"currency":"JPY",\
      "warehouse":"osaka","paymentMethod":"pm_1","customer":"c","shippingAddress":{"name":"\\uD842\\uDFB7田 \\"é\\" /\\t",\
      "line1":"1","line2":"2","city":"T","state":"S","postalCode":"100","country":"JP","phone":"3"},\
      "parcel":{"weightGrams":1,"lengthMm":2,"widthMm":3,"heightMm":4}}""";

  private static final String BUYER_ABSENT =
      BARE.replaceFirst("}$", ",\"payment\":{\"buyerAbsent\":true}}");

  private static final String WITH_TERMS =
      """
      {"orderId":"C","lines":[],"amount":1,"currency":"JPY","warehouse":"main","shippingAddress":{"name":"N",\
      "line1":"1","city":"T","postalCode":"100","country":"JP","company":"C","email":"e"},\
      "payment":{"mode":"BUYER","withinMs":5,"reference":"r"},"metadata":{"a":"1","b":"2"}}""";

  private static final String SHIPPED =
      """
      {"orderId":"D","lines":[{"sku":"MUG","quantity":2,"goods":true,"warehouse":"osaka"}],"amount":0,\
      "currency":"JPY","warehouse":"main","shipping":{"service":"USPS:Priority","customs":{"0":\
      {"description":"Mug","value":1,"weightGrams":2,"originCountry":"JP","tariffCode":"6912"}}}}""";

  static Stream<String> pinned() {
    return Stream.of(BARE, FULL, BUYER_ABSENT, WITH_TERMS, SHIPPED);
  }

  @ParameterizedTest
  @MethodSource("pinned")
  void anOrderIsEncodedAsItAlwaysWas(String pinned) {
    Order order = Json.read(pinned.getBytes(UTF_8), Order.class);

    assertThat(FingerprintEncoding.of(order)).asString(UTF_8).isEqualTo(pinned);
  }

  /** Two orders that differed only in a forgotten field would be taken for the same order. */
  @Test
  void everyFieldOfAnOrderIsPinned() {
    assertThat(
            Stream.of(
                    Order.class,
                    Line.class,
                    Order.Address.class,
                    Order.Parcel.class,
                    Order.Payment.class,
                    Order.Shipping.class,
                    Order.Customs.class)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .map(RecordComponent::getName))
        // These are compared with the order's context, because their defaults are settings.
        .filteredOn(name -> !name.equals("capture") && !name.equals("label"))
        .allMatch(
            name ->
                (BARE + FULL + BUYER_ABSENT + WITH_TERMS + SHIPPED).contains('"' + name + "\":"));
  }

  @Test
  void aCustomerIsEncodedAsAJsonString() {
    assertThat(FingerprintEncoding.of("客 \"1\"")).asString(UTF_8).isEqualTo("\"客 \\\"1\\\"\"");
  }
}
