package dev.roundtrip.schemas;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order as it was accepted, personal data included. It is stored on {@link Topics#ORDER_DETAILS}
 * and nowhere else.
 *
 * @param amount in ISO 4217 minor units
 * @param paymentMethod absent only when the amount is zero
 * @param shippingAddress absent only when no line is goods
 * @param payment absent when the order is paid in the usual way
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
    @Nullable Payment payment) {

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
      @Nullable String phone) {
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
   */
  public record Payment(boolean buyerAbsent) {
    public static final Payment USUAL = new Payment(false);
  }

  /** Spelling out the usual way of paying makes no other order. */
  public Order {
    payment = Payment.USUAL.equals(payment) ? null : payment;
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

  public boolean hasGoods() {
    return lines.stream().anyMatch(Line::goods);
  }

  /** Leaves out the personal data, which must reach no log. */
  @Override
  public String toString() {
    return "order " + orderId;
  }
}
