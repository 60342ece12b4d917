package dev.roundtrip.schemas;

import dev.roundtrip.avro.OrderDetails;
import dev.roundtrip.avro.ParcelSize;
import dev.roundtrip.avro.PaymentTerms;
import dev.roundtrip.avro.PostalAddress;
import dev.roundtrip.schemas.Order.Address;
import dev.roundtrip.schemas.Order.Parcel;
import dev.roundtrip.schemas.Order.Payment;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;

final class OrderCodec implements Codec<Details> {
  @Override
  public Schema schema() {
    return OrderDetails.getClassSchema();
  }

  @Override
  public IndexedRecord toAvro(Details details) {
    Order order = details.order();
    Address to = order.shippingAddress();
    Parcel box = order.parcel();
    Payment payment = order.payment();
    return new OrderDetails(
        order.orderId(),
        Line.toAvro(order.lines()),
        order.amount(),
        order.currency(),
        order.warehouse(),
        order.paymentMethod(),
        order.customer(),
        to == null
            ? null
            : new PostalAddress(
                to.name(),
                to.line1(),
                to.line2(),
                to.city(),
                to.state(),
                to.postalCode(),
                to.country(),
                to.phone(),
                to.company(),
                to.email()),
        box == null
            ? null
            : new ParcelSize(box.weightGrams(), box.lengthMm(), box.widthMm(), box.heightMm()),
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
        order.metadata());
  }

  @Override
  public Details fromAvro(IndexedRecord avro) {
    OrderDetails details = (OrderDetails) avro;
    return new Details(orderOf(details), details.getRevision(), Map.copyOf(details.getTexts()));
  }

  private static Order orderOf(OrderDetails order) {
    PostalAddress to = order.getShippingAddress();
    ParcelSize box = order.getParcel();
    PaymentTerms payment = order.getPayment();
    return new Order(
        order.getOrderId(),
        Line.fromAvro(order.getLines()),
        order.getAmount(),
        order.getCurrency(),
        order.getWarehouse(),
        order.getPaymentMethod(),
        order.getCustomer(),
        to == null
            ? null
            : new Address(
                to.getName(),
                to.getLine1(),
                to.getLine2(),
                to.getCity(),
                to.getState(),
                to.getPostalCode(),
                to.getCountry(),
                to.getPhone(),
                to.getCompany(),
                to.getEmail()),
        box == null
            ? null
            : new Parcel(
                box.getWeightGrams(), box.getLengthMm(), box.getWidthMm(), box.getHeightMm()),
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
        order.getMetadata());
  }
}
