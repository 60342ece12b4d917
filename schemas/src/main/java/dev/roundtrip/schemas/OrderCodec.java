package dev.roundtrip.schemas;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.roundtrip.avro.CustomsItem;
import dev.roundtrip.avro.OrderDetails;
import dev.roundtrip.avro.ParcelSize;
import dev.roundtrip.avro.PaymentTerms;
import dev.roundtrip.avro.PostalAddress;
import dev.roundtrip.avro.ShippingTerms;
import dev.roundtrip.schemas.Order.Address;
import dev.roundtrip.schemas.Order.Customs;
import dev.roundtrip.schemas.Order.Parcel;
import dev.roundtrip.schemas.Order.Payment;
import dev.roundtrip.schemas.Order.Shipping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

final class OrderCodec implements Codec<Details> {
  @Override
  public Schema schema() {
    return OrderDetails.getClassSchema();
  }

  @Override
  public IndexedRecord toAvro(Details details) {
    Order order = details.order();
    Address to = order.shippingAddress();
    Payment payment = order.payment();
    return new OrderDetails(
        order.orderId(),
        Line.toAvro(order.lines()),
        order.amount(),
        order.currency(),
        order.warehouse(),
        order.paymentMethod(),
        order.customer(),
        to == null ? null : toAvro(to),
        toAvro(order.parcel()),
        details.revision(),
        details.texts(),
        payment == null
            ? null
            : new PaymentTerms(
                payment.buyerAbsent(),
                payment.mode().name(),
                payment.capture() == null ? null : payment.capture().name(),
                payment.withinMs(),
                payment.reference()),
        order.metadata(),
        toAvro(order.shipping()),
        details.addresses().entrySet().stream()
            .collect(toMap(each -> each.getKey().toString(), each -> toAvro(each.getValue()))));
  }

  private static PostalAddress toAvro(Address to) {
    return new PostalAddress(
        to.name(),
        to.line1(),
        to.line2(),
        to.city(),
        to.state(),
        to.postalCode(),
        to.country(),
        to.phone(),
        to.company(),
        to.email());
  }

  static @Nullable ParcelSize toAvro(@Nullable Parcel box) {
    return box == null
        ? null
        : new ParcelSize(box.weightGrams(), box.lengthMm(), box.widthMm(), box.heightMm());
  }

  private static @Nullable ShippingTerms toAvro(@Nullable Shipping terms) {
    if (terms == null) {
      return null;
    }
    List<CustomsItem> customs = new ArrayList<>();
    new TreeMap<>(terms.customs())
        .forEach(
            (line, item) ->
                customs.add(
                    new CustomsItem(
                        line,
                        item.description(),
                        item.value(),
                        item.weightGrams(),
                        item.originCountry(),
                        item.tariffCode())));
    return new ShippingTerms(
        terms.label() == null ? null : terms.label().name(), terms.service(), customs);
  }

  @Override
  public Details fromAvro(IndexedRecord avro) {
    OrderDetails details = (OrderDetails) avro;
    return new Details(
        orderOf(details),
        details.getRevision(),
        Map.copyOf(details.getTexts()),
        details.getAddresses().entrySet().stream()
            .collect(
                toUnmodifiableMap(
                    each -> EventCodec.known("address", each.getKey(), Integer::valueOf),
                    each -> addressOf(each.getValue()))));
  }

  private static Order orderOf(OrderDetails order) {
    PostalAddress to = order.getShippingAddress();
    PaymentTerms payment = order.getPayment();
    return new Order(
        order.getOrderId(),
        Line.fromAvro(order.getLines()),
        order.getAmount(),
        order.getCurrency(),
        order.getWarehouse(),
        order.getPaymentMethod(),
        order.getCustomer(),
        to == null ? null : addressOf(to),
        sizeOf(order.getParcel()),
        payment == null
            ? null
            : new Payment(
                payment.getBuyerAbsent(),
                EventCodec.known("mode", payment.getMode(), Terms.Mode::valueOf),
                payment.getCapture() == null
                    ? null
                    : EventCodec.known("capture", payment.getCapture(), Terms.Capture::valueOf),
                payment.getWithinMs(),
                payment.getReference()),
        order.getMetadata(),
        shippingOf(order.getShipping()));
  }

  private static Address addressOf(PostalAddress to) {
    return new Address(
        to.getName(),
        to.getLine1(),
        to.getLine2(),
        to.getCity(),
        to.getState(),
        to.getPostalCode(),
        to.getCountry(),
        to.getPhone(),
        to.getCompany(),
        to.getEmail());
  }

  static @Nullable Parcel sizeOf(@Nullable ParcelSize box) {
    return box == null
        ? null
        : new Parcel(box.getWeightGrams(), box.getLengthMm(), box.getWidthMm(), box.getHeightMm());
  }

  private static @Nullable Shipping shippingOf(@Nullable ShippingTerms terms) {
    if (terms == null) {
      return null;
    }
    Map<Integer, Customs> customs = new HashMap<>();
    for (CustomsItem item : terms.getCustoms()) {
      customs.put(
          item.getLine(),
          new Customs(
              item.getDescription(),
              item.getValue(),
              item.getWeightGrams(),
              item.getOriginCountry(),
              item.getTariffCode()));
    }
    return new Shipping(
        terms.getLabel() == null
            ? null
            : EventCodec.known("label", terms.getLabel(), Order.Labelling::valueOf),
        terms.getService(),
        customs);
  }
}
