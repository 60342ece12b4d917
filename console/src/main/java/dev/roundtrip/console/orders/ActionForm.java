package dev.roundtrip.console.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.AddressChange;
import dev.roundtrip.api.orders.AsPacked;
import dev.roundtrip.api.orders.Cancellation;
import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.ParcelSize;
import dev.roundtrip.api.orders.PaymentRecord;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Retry;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an action's form into its call. It reads only the form, and never the order, so the same
 * form always makes the same call, and a repeat changes nothing.
 */
public record ActionForm(Input form) {
  public static final List<String> ADDRESS_FIELDS =
      List.of(
          "name",
          "company",
          "line1",
          "line2",
          "city",
          "state",
          "postalCode",
          "country",
          "phone",
          "email");

  public static final List<String> SIZE_FIELDS =
      List.of("weightGrams", "lengthMm", "widthMm", "heightMm");

  /**
   * How a form names a line. It is a value, since fields' names ignore capitals and SKUs do not.
   */
  public static String nameOf(Units line) {
    return Call.escape(requireNonNullElse(line.warehouse(), "")) + "/" + Call.escape(line.sku());
  }

  Call<?> call(OrderAction action, long amount) {
    String order = form.id("id");
    String subject = form.raw("subject");
    String part = form.raw("part");
    return switch (action) {
      case PAID -> OrderApi.PAID.with(new PaymentRecord(form.text("reference")), order);
      case CHECK -> PaymentApi.CHECK.of(order);
      case CANCEL -> OrderApi.CANCEL.of(order);
      case DISPATCH ->
          OrderApi.DISPATCH.with(
              new Dispatch(whole("revision"), given("carrier"), given("trackingCode")), order);
      case REFUND -> OrderApi.REFUND.with(new NewRefund(part, amount, given("reason")), order);
      case CANCEL_LINES -> OrderApi.CANCEL.with(new Cancellation(part, someUnits(), amount), order);
      case ADDRESS -> OrderApi.CHANGE_ADDRESS.with(new AddressChange(part, address()), order);
      case RETURN ->
          OrderApi.ANNOUNCE_RETURN.with(
              new NewReturn(
                  part,
                  someUnits(),
                  amount,
                  given("label") != null,
                  anyOf(ADDRESS_FIELDS) ? address() : null),
              order);
      case PACK ->
          OrderApi.PACK.with(
              new NewParcel(
                  part,
                  someUnits(),
                  anyOf(SIZE_FIELDS) ? size() : null,
                  given("service"),
                  given("carrier"),
                  given("trackingCode")),
              order);
      case DISPATCH_PARCEL ->
          OrderApi.DISPATCH_PARCEL.with(new AsPacked(whole("revision")), order, form.id("subject"));
      case VOID ->
          OrderApi.VOID_PARCEL.with(new AsPacked(whole("revision")), order, form.id("subject"));
      case RECEIVE ->
          OrderApi.RECEIVE_RETURN.with(new Receipt(units(), amount), order, form.id("subject"));
      case CANCEL_RETURN -> OrderApi.CANCEL_RETURN.of(order, form.id("subject"));
      case RETRY -> OrderApi.RETRY.with(new Retry(stuckPart(subject)), order);
      case SETTLE ->
          OrderApi.SETTLE.with(
              new Settlement(
                  subject.split("/", 2)[0],
                  form.text("reference"),
                  form.text("note"),
                  stuckPart(subject)),
              order);
    };
  }

  static @Nullable String stuckPart(String subject) {
    String part = subject.substring(subject.indexOf('/') + 1);
    return part.isEmpty() ? null : part;
  }

  private List<Units> someUnits() {
    List<Units> units = units();
    if (units.isEmpty()) {
      throw PageException.invalid("lines");
    }
    return units;
  }

  private List<Units> units() {
    List<String> lines = form.all("line");
    List<String> quantities = form.all("quantity");
    List<Units> units = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      List<String> name = decoded(lines.get(at));
      if (name.size() != 2 || at >= quantities.size()) {
        throw new PageException(400, "error.400");
      }
      long quantity = Input.countIn(quantities.get(at), "quantity").orElse(0L);
      if (quantity > 0) {
        units.add(new Units(name.get(1), quantity, name.get(0)));
      }
    }
    return units;
  }

  private static List<String> decoded(String line) {
    try {
      return Stream.of(line.split("/")).map(piece -> URLDecoder.decode(piece, UTF_8)).toList();
    } catch (IllegalArgumentException e) {
      throw new PageException(400, "error.400");
    }
  }

  private ShippingAddress address() {
    return new ShippingAddress(
        form.text("name"),
        form.text("line1"),
        given("line2"),
        form.text("city"),
        given("state"),
        given("postalCode"),
        form.text("country").toUpperCase(Locale.ROOT),
        given("phone"),
        given("company"),
        given("email"));
  }

  private ParcelSize size() {
    Long weight = whole("weightGrams");
    if (weight == null) {
      throw PageException.invalid("parcel");
    }
    return new ParcelSize(weight, whole("lengthMm"), whole("widthMm"), whole("heightMm"));
  }

  public boolean anyOf(List<String> fields) {
    return fields.stream().anyMatch(field -> given(field) != null);
  }

  private @Nullable Long whole(String field) {
    return Input.countIn(form.text(field), "quantity").orElse(null);
  }

  private @Nullable String given(String field) {
    return form.text(field).isEmpty() ? null : form.text(field);
  }
}
