package dev.roundtrip.order.http;

import static dev.roundtrip.schemas.Order.MAX_AMOUNT;
import static dev.roundtrip.schemas.Order.MAX_LINES;
import static dev.roundtrip.schemas.Order.MAX_MEASURE;
import static dev.roundtrip.schemas.Order.MAX_QUANTITY;
import static dev.roundtrip.schemas.Order.MAX_TEXT;

import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Order.Address;
import dev.roundtrip.schemas.Order.Parcel;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the body of {@code POST /orders}. */
public final class OrderForm {
  private static final Set<String> COUNTRIES =
      Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);
  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .filter(currency -> currency.getDefaultFractionDigits() >= 0)
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  private OrderForm() {}

  public static Order read(byte[] json) {
    Fields body =
        Fields.parse(
            json,
            "orderId",
            "lines",
            "amount",
            "currency",
            "warehouse",
            "paymentMethod",
            "customer",
            "shippingAddress",
            "parcel",
            "payment");
    String orderId = body.id("orderId");
    List<Line> lines =
        body.objects("lines", 1, MAX_LINES, "sku", "quantity", "goods").stream()
            .map(
                line ->
                    new Line(
                        line.id("sku"),
                        line.wholeNumber("quantity", 1, MAX_QUANTITY),
                        line.flag("goods", true)))
            .toList();
    long amount = body.wholeNumber("amount", 0, MAX_AMOUNT);
    boolean ships = lines.stream().anyMatch(Line::goods);
    return new Order(
        orderId,
        lines,
        amount,
        code(body, "currency", CURRENCIES, "an ISO 4217 currency code, such as JPY"),
        body.has("warehouse") ? body.id("warehouse") : Order.MAIN_WAREHOUSE,
        amount > 0
            ? body.text("paymentMethod", MAX_TEXT)
            : body.optionalText("paymentMethod", MAX_TEXT),
        body.has("customer") ? body.id("customer") : null,
        ships || body.has("shippingAddress") ? address(body) : null,
        body.has("parcel") ? parcel(body) : null,
        body.has("payment") ? payment(body) : null);
  }

  private static Address address(Fields body) {
    Fields to =
        body.object(
            "shippingAddress",
            "name",
            "line1",
            "line2",
            "city",
            "state",
            "postalCode",
            "country",
            "phone");
    return new Address(
        to.text("name", MAX_TEXT),
        to.text("line1", MAX_TEXT),
        to.optionalText("line2", MAX_TEXT),
        to.text("city", MAX_TEXT),
        to.optionalText("state", MAX_TEXT),
        // Some countries have no postal codes, so it may be empty; but leaving it out is an
        // oversight.
        "".equals(to.value("postalCode").textValue()) ? "" : to.text("postalCode", MAX_TEXT),
        code(to, "country", COUNTRIES, "an ISO 3166 two-letter country code, such as JP"),
        to.optionalText("phone", MAX_TEXT));
  }

  private static Order.Payment payment(Fields body) {
    return new Order.Payment(body.object("payment", "buyerAbsent").flag("buyerAbsent", false));
  }

  private static Parcel parcel(Fields body) {
    Fields box = body.object("parcel", "weightGrams", "lengthMm", "widthMm", "heightMm");
    return new Parcel(
        box.wholeNumber("weightGrams", 1, MAX_MEASURE),
        side(box, "lengthMm"),
        side(box, "widthMm"),
        side(box, "heightMm"));
  }

  private static @Nullable Long side(Fields box, String name) {
    return box.has(name) ? Long.valueOf(box.wholeNumber(name, 1, MAX_MEASURE)) : null;
  }

  private static String code(Fields fields, String name, Set<String> known, String expected) {
    String code = fields.text(name, MAX_TEXT).toUpperCase(Locale.ROOT);
    if (!known.contains(code)) {
      throw fields.invalid(name, "must be " + expected);
    }
    return code;
  }
}
