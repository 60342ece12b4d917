package dev.roundtrip.sandbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.step.PaymentStatement;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Shipment;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What really took effect, read from the books as it is asked for. Amounts are the provider's. */
public final class Ledger {
  private static final ObjectWriter ENTRIES =
      Json.MAPPER.writer().without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

  /** Money taken. {@code id} is the order's {@code paymentId}. */
  public record Charge(String id, String orderId, long amount, String currency) {}

  /**
   * Money returned, if {@code status} is {@code succeeded}.
   *
   * @param part absent from a whole cancellation's refund, and from one made in the dashboard
   */
  public record Refund(
      String id,
      String orderId,
      long amount,
      String currency,
      String status,
      @Nullable String part) {}

  /** Money held on a card. {@code status} is {@code open}, {@code captured} or {@code released}. */
  public record Authorisation(String id, String orderId, long amount, String status) {}

  /** Money withdrawn by a chargeback, unless {@code status} is {@code won}. */
  public record Dispute(String id, String orderId, long amount, String currency, String status) {}

  /**
   * A label bought. {@code id} is its parcel's {@code shipmentId}.
   *
   * @param part absent from the checkout's label
   * @param tracking its last scan, if it has had one
   */
  public record Label(
      String id,
      String orderId,
      boolean voided,
      boolean scanned,
      @Nullable String part,
      String service,
      boolean isReturn,
      int customsItems,
      Shipment.@Nullable Tracking tracking) {
    public static Label of(Shipment shipment) {
      Shipment.Booking booking = shipment.booked();
      Shipment.Scan scan = shipment.lastScan();
      return new Label(
          shipment.id(),
          shipment.orderId(),
          shipment.status() == Shipment.Status.VOIDED,
          shipment.status() == Shipment.Status.SCANNED,
          booking.part(),
          booking.rate().spelling(),
          booking.isReturn(),
          booking.customsItems(),
          scan == null ? null : scan.status());
    }
  }

  private final Books books;
  private final Bank bank;
  private final Carrier carrier;

  Ledger(Books books, Bank bank, Carrier carrier) {
    this.books = books;
    this.bank = bank;
    this.carrier = carrier;
  }

  public Stream<Charge> charges() {
    return bank.payments()
        .filter(payment -> payment.status() == Payment.Status.CHARGED)
        .map(paid -> new Charge(paid.id(), paid.orderId(), paid.received(), paid.currency()));
  }

  public Stream<Refund> refunds() {
    return bank.payments()
        .flatMap(
            paid ->
                paid.refunds().stream()
                    .map(
                        refund ->
                            new Refund(
                                refund.id(),
                                paid.orderId(),
                                paid.amountOf(refund),
                                paid.currency(),
                                refund.status(bank.now()).spelling(),
                                refund.metadata().get(PaymentStatement.PART_ID))));
  }

  public Stream<Authorisation> authorisations() {
    return bank.payments()
        .filter(payment -> payment.authorisation() != null)
        .map(held -> new Authorisation(held.id(), held.orderId(), held.amount(), fateOf(held)));
  }

  private static String fateOf(Payment held) {
    return switch (held.status()) {
      case AUTHORISED -> "open";
      case CHARGED -> "captured";
      default -> "released";
    };
  }

  public Stream<Dispute> disputes() {
    return bank.disputedBefore("")
        .map(
            paid -> {
              var dispute = requireNonNull(paid.dispute());
              return new Dispute(
                  dispute.id(),
                  paid.orderId(),
                  dispute.amount(),
                  paid.currency(),
                  dispute.status().spelling());
            });
  }

  public Stream<Label> labels() {
    return carrier.shipments().filter(Shipment::hasLabel).map(Label::of);
  }

  /**
   * Charges come last, so that orders in flight cannot show a refund or label without its charge.
   */
  void writeTo(OutputStream out) throws IOException {
    JsonGenerator json = Json.MAPPER.createGenerator(out);
    json.writeStartObject();
    write(json, "refunds", refunds());
    write(json, "labels", labels());
    write(json, "disputes", disputes());
    write(json, "authorisations", authorisations());
    write(json, "charges", charges());
    json.writeNumberField("modelCalls", books.modelCalls());
    json.writeEndObject();
    json.close();
  }

  private static void write(JsonGenerator json, String name, Stream<?> entries) throws IOException {
    json.writeArrayFieldStart(name);
    entries.forEach(
        entry -> {
          try {
            ENTRIES.writeValue(json, entry);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    json.writeEndArray();
  }
}
