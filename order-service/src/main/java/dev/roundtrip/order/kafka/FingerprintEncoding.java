package dev.roundtrip.order.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a fingerprint is taken from. Stored fingerprints depend on each name, on their
 * order and on how text is escaped, so none of these may change. A new field is optional, and is
 * left out whenever the order means what it would have meant without that field.
 */
final class FingerprintEncoding {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();

  @FunctionalInterface
  private interface Content {
    void writeTo(JsonGenerator out) throws IOException;
  }

  private FingerprintEncoding() {}

  static byte[] of(String customer) {
    return bytes(out -> out.writeString(customer));
  }

  static byte[] of(Order order) {
    return bytes(out -> write(out, order));
  }

  private static void write(JsonGenerator out, Order order) throws IOException {
    out.writeStartObject();
    text(out, "orderId", order.orderId());
    out.writeArrayFieldStart("lines");
    for (Line line : order.lines()) {
      out.writeStartObject();
      text(out, "sku", line.sku());
      out.writeNumberField("quantity", line.quantity());
      out.writeBooleanField("goods", line.goods());
      text(out, "warehouse", line.warehouse());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeNumberField("amount", order.amount());
    text(out, "currency", order.currency());
    text(out, "warehouse", order.warehouse());
    text(out, "paymentMethod", order.paymentMethod());
    text(out, "customer", order.customer());
    Order.Address address = order.shippingAddress();
    if (address != null) {
      out.writeObjectFieldStart("shippingAddress");
      text(out, "name", address.name());
      text(out, "line1", address.line1());
      text(out, "line2", address.line2());
      text(out, "city", address.city());
      text(out, "state", address.state());
      text(out, "postalCode", address.postalCode());
      text(out, "country", address.country());
      text(out, "phone", address.phone());
      text(out, "company", address.company());
      text(out, "email", address.email());
      out.writeEndObject();
    }
    Order.Parcel parcel = order.parcel();
    if (parcel != null) {
      out.writeObjectFieldStart("parcel");
      number(out, "weightGrams", parcel.weightGrams());
      number(out, "lengthMm", parcel.lengthMm());
      number(out, "widthMm", parcel.widthMm());
      number(out, "heightMm", parcel.heightMm());
      out.writeEndObject();
    }
    if (order.payment() != null) {
      write(out, order.payment());
    }
    if (!order.metadata().isEmpty()) {
      out.writeObjectFieldStart("metadata");
      for (Map.Entry<String, String> entry : new TreeMap<>(order.metadata()).entrySet()) {
        text(out, entry.getKey(), entry.getValue());
      }
      out.writeEndObject();
    }
    write(out, order.shippingOrUsual());
    out.writeEndObject();
  }

  /**
   * Leaves out when labels are bought, whose default is a setting. The order's context keeps it.
   */
  private static void write(JsonGenerator out, Order.Shipping shipping) throws IOException {
    if (shipping.service() == null && shipping.customs().isEmpty()) {
      return;
    }
    out.writeObjectFieldStart("shipping");
    text(out, "service", shipping.service());
    out.writeObjectFieldStart("customs");
    for (Map.Entry<Integer, Order.Customs> line : new TreeMap<>(shipping.customs()).entrySet()) {
      Order.Customs item = line.getValue();
      out.writeObjectFieldStart(line.getKey().toString());
      text(out, "description", item.description());
      number(out, "value", item.value());
      number(out, "weightGrams", item.weightGrams());
      text(out, "originCountry", item.originCountry());
      text(out, "tariffCode", item.tariffCode());
      out.writeEndObject();
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  /** Leaves out the capture, whose default is a setting. The order's terms keep it. */
  private static void write(JsonGenerator out, Order.Payment payment) throws IOException {
    if (payment.buyerAbsent()) {
      out.writeObjectFieldStart("payment");
      out.writeBooleanField("buyerAbsent", true);
      out.writeEndObject();
    } else if (payment.mode() != Terms.Mode.CHARGE) {
      out.writeObjectFieldStart("payment");
      text(out, "mode", payment.mode().name());
      number(out, "withinMs", payment.withinMs());
      text(out, "reference", payment.reference());
      out.writeEndObject();
    }
  }

  private static void text(JsonGenerator out, String name, @Nullable String value)
      throws IOException {
    if (value != null) {
      out.writeStringField(name, value);
    }
  }

  private static void number(JsonGenerator out, String name, @Nullable Long value)
      throws IOException {
    if (value != null) {
      out.writeNumberField(name, value);
    }
  }

  private static byte[] bytes(Content content) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
