package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.ParcelSize;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.base.Countries;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the body of {@code POST /orders} into an order, by the rules that span its fields. */
public final class OrderForm {
  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .filter(currency -> currency.getDefaultFractionDigits() >= 0)
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  private static final int MAX_METADATA = 20;

  private OrderForm() {}

  public static Order read(byte[] json) {
    return accept(Fields.read(json, NewOrder.class));
  }

  static Order accept(NewOrder body) {
    String warehouse = requireNonNullElse(body.warehouse(), Order.MAIN_WAREHOUSE);
    List<Line> lines = body.lines().stream().map(line -> accept(line, warehouse)).toList();
    String currency =
        code("currency", body.currency(), CURRENCIES, "an ISO 4217 currency code, such as JPY");
    Order.Payment payment = PaymentTermsForm.accept(body);
    Map<String, String> metadata = requireNonNullElse(body.metadata(), Map.of());
    if (metadata.size() > MAX_METADATA) {
      throw Problem.invalid("metadata", "must have at most " + MAX_METADATA + " entries");
    }
    ShippingAddress to = body.shippingAddress();
    if (to == null && lines.stream().anyMatch(Line::goods)) {
      throw Problem.invalid("shippingAddress", "is missing");
    }
    ParcelSize box = body.parcel();
    return new Order(
        body.orderId(),
        lines,
        body.amount(),
        currency,
        warehouse,
        body.paymentMethod(),
        body.customer(),
        to == null ? null : accept(to),
        box == null
            ? null
            : new Order.Parcel(box.weightGrams(), box.lengthMm(), box.widthMm(), box.heightMm()),
        payment,
        metadata,
        ShippingForm.accept(body));
  }

  /** Spelling out the order's own warehouse makes no other line. */
  private static Line accept(LineItem line, String ordersOwn) {
    String warehouse = ordersOwn.equals(line.warehouse()) ? null : line.warehouse();
    return new Line(line.sku(), line.quantity(), line.holdsStock(), warehouse);
  }

  static Order.Address accept(ShippingAddress to) {
    String country =
        code(
            "shippingAddress.country",
            to.country(),
            Countries.CODES,
            "an ISO 3166 two-letter country code, such as JP");
    // An empty one says that there is none. Leaving it out may be an oversight.
    if (to.postalCode() == null && Countries.needsPostalCode(country)) {
      throw Problem.invalid("shippingAddress.postalCode", "is missing");
    }
    return new Order.Address(
        to.name(),
        to.line1(),
        to.line2(),
        to.city(),
        to.state(),
        requireNonNullElse(to.postalCode(), ""),
        country,
        to.phone(),
        to.company(),
        to.email());
  }

  static String code(String field, String given, Set<String> known, String expected) {
    String code = given.toUpperCase(Locale.ROOT);
    if (!known.contains(code)) {
      throw Problem.invalid(field, "must be " + expected);
    }
    return code;
  }
}
