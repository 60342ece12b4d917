package dev.roundtrip.schemas;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.Terms.Capture;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order as it was accepted, personal data included. It is stored on {@link Topics#ORDER_DETAILS}
 * and nowhere else.
 *
 * @param amount in ISO 4217 minor units
 * @param paymentMethod absent when the amount is zero, or the mode is not to charge
 * @param shippingAddress absent only when no line is goods
 * @param payment absent when the order is paid in the usual way
 * @param metadata the shop's own strings
 * @param shipping absent when the order is shipped in the usual way
 */
public record Order(
    String orderId,
    List<Line> lines,
    long amount,
    String currency,
    String warehouse,
    @Nullable String paymentMethod,
    @Nullable String customer,
    @Nullable Address shippingAddress,
    @Nullable Parcel parcel,
    @Nullable Payment payment,
    Map<String, String> metadata,
    @Nullable Shipping shipping) {

  /** The warehouse of an order that names none. */
  public static final String MAIN_WAREHOUSE = "main";

  public static final int MAX_LINES = 10_000;
  public static final long MAX_QUANTITY = 10_000_000;

  /** Far above any provider's limit, and low enough that a shop's totals cannot overflow. */
  public static final long MAX_AMOUNT = 999_999_999_999L;

  public static final long MAX_MEASURE = 100_000_000;
  public static final int MAX_TEXT = 255;

  /** Where the parcel goes. {@code country} is an ISO 3166 two-letter code. */
  public record Address(
      String name,
      String line1,
      @Nullable String line2,
      String city,
      @Nullable String state,
      String postalCode,
      String country,
      @Nullable String phone,
      @Nullable String company,
      @Nullable String email) {
    /** Without a company or an email address. */
    public Address(
        String name,
        String line1,
        @Nullable String line2,
        String city,
        @Nullable String state,
        String postalCode,
        String country,
        @Nullable String phone) {
      this(name, line1, line2, city, state, postalCode, country, phone, null, null);
    }

    @Override
    public String toString() {
      return "an address in " + country;
    }
  }

  /** The packed parcel, when the shop knows it. */
  public record Parcel(
      long weightGrams, @Nullable Long lengthMm, @Nullable Long widthMm, @Nullable Long heightMm) {}

  /**
   * How the order is paid.
   *
   * @param buyerAbsent the shop charges a saved method while the buyer is away, as for a renewal
   * @param capture absent if the shop's setting decides
   * @param withinMs how long the buyer has
   * @param reference under which it was paid elsewhere
   */
  public record Payment(
      boolean buyerAbsent,
      Terms.Mode mode,
      @Nullable Capture capture,
      @Nullable Long withinMs,
      @Nullable String reference) {
    public static final Payment USUAL = new Payment(false);

    public Payment {
      mode = requireNonNullElse(mode, Terms.Mode.CHARGE);
    }

    /** A charge of the order's payment method. */
    public Payment(boolean buyerAbsent) {
      this(buyerAbsent, Terms.Mode.CHARGE, null, null, null);
    }

    /** Money that the shop had before it placed the order. */
    public static Payment paidUnder(String reference) {
      return new Payment(false, Terms.Mode.PAID, null, null, reference);
    }
  }

  /** When an order's labels are bought. */
  public enum Labelling {
    CHECKOUT,
    PACKING
  }

  /**
   * What a customs form says of one unit.
   *
   * @param value in minor units of the order's currency
   */
  public record Customs(
      String description,
      long value,
      long weightGrams,
      String originCountry,
      @Nullable String tariffCode) {}

  /**
   * How the order is shipped.
   *
   * @param label absent if the shop's setting decides
   * @param service what the buyer chose
   * @param customs by the place of its line in the order, from 0
   */
  public record Shipping(
      @Nullable Labelling label, @Nullable String service, Map<Integer, Customs> customs) {
    public static final Shipping USUAL = new Shipping(null, null, Map.of());

    public Shipping {
      customs = customs == null ? Map.of() : Map.copyOf(customs);
    }
  }

  /** Spelling out the usual way of paying or shipping makes no other order. */
  public Order {
    payment = Payment.USUAL.equals(payment) ? null : payment;
    metadata = metadata == null ? Map.of() : Map.copyOf(metadata);
    shipping = Shipping.USUAL.equals(shipping) ? null : shipping;
  }

  /** An order that is shipped in the usual way. */
  public Order(
      String orderId,
      List<Line> lines,
      long amount,
      String currency,
      String warehouse,
      @Nullable String paymentMethod,
      @Nullable String customer,
      @Nullable Address shippingAddress,
      @Nullable Parcel parcel,
      @Nullable Payment payment,
      Map<String, String> metadata) {
    this(
        orderId,
        lines,
        amount,
        currency,
        warehouse,
        paymentMethod,
        customer,
        shippingAddress,
        parcel,
        payment,
        metadata,
        null);
  }

  /** An order without metadata. */
  public Order(
      String orderId,
      List<Line> lines,
      long amount,
      String currency,
      String warehouse,
      @Nullable String paymentMethod,
      @Nullable String customer,
      @Nullable Address shippingAddress,
      @Nullable Parcel parcel,
      @Nullable Payment payment) {
    this(
        orderId,
        lines,
        amount,
        currency,
        warehouse,
        paymentMethod,
        customer,
        shippingAddress,
        parcel,
        payment,
        Map.of());
  }

  /** An order that is paid in the usual way. */
  public Order(
      String orderId,
      List<Line> lines,
      long amount,
      String currency,
      String warehouse,
      @Nullable String paymentMethod,
      @Nullable String customer,
      @Nullable Address shippingAddress,
      @Nullable Parcel parcel) {
    this(
        orderId,
        lines,
        amount,
        currency,
        warehouse,
        paymentMethod,
        customer,
        shippingAddress,
        parcel,
        null);
  }

  public boolean buyerAbsent() {
    return payment != null && payment.buyerAbsent();
  }

  /** Its terms, where the shop captures as given unless an order says otherwise. */
  public @Nullable Terms terms(Terms.Capture usual) {
    Payment asked = payment == null ? Payment.USUAL : payment;
    Terms.Capture capture =
        asked.mode().manual() ? Terms.Capture.CHECKOUT : requireNonNullElse(asked.capture(), usual);
    return asked.mode() == Terms.Mode.CHARGE && capture == Terms.Capture.CHECKOUT
        ? null
        : new Terms(asked.mode(), capture, asked.withinMs(), null, null);
  }

  public Shipping shippingOrUsual() {
    return shipping == null ? Shipping.USUAL : shipping;
  }

  /** Whether any of its goods lie elsewhere than in its own warehouse. */
  public boolean usesOtherWarehouses() {
    return lines.stream().anyMatch(line -> line.goods() && line.warehouse() != null);
  }

  /** Whether a whole customs form can be filled in. */
  public boolean declaresAllGoods() {
    return IntStream.range(0, lines.size())
        .allMatch(at -> !lines.get(at).goods() || shippingOrUsual().customs().containsKey(at));
  }

  public boolean hasGoods() {
    return lines.stream().anyMatch(Line::goods);
  }

  /** Leaves out the personal data, which must reach no log. */
  @Override
  public String toString() {
    return "order " + orderId;
  }
}
