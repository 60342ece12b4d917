package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order to place. */
public record NewOrder(
    @Id @Doc("The shop's own. Letter case matters") String orderId,
    @Range(min = 1, max = NewOrder.MAX_LINES) List<LineItem> lines,
    @Range(min = 0, max = NewOrder.MAX_AMOUNT) @Doc("What to charge, in minor units") long amount,
    @Doc("An ISO 4217 code, such as JPY") String currency,
    @Id @Doc("main unless given") @Nullable String warehouse,
    @Doc("The provider's token. Only in the mode charge, which needs it unless the amount is 0")
        @Nullable String paymentMethod,
    @Id @Doc("The shop's id for the customer, for erasure") @Nullable String customer,
    @Doc("Needed if any line is goods") @Nullable ShippingAddress shippingAddress,
    @Nullable ParcelSize parcel,
    @Nullable PaymentTerms payment,
    @Doc("Up to 20 strings of the shop's own, which are erased with the details")
        @Nullable Map<String, String> metadata,
    @Nullable ShippingTerms shipping) {
  static final long MAX_AMOUNT = 999_999_999_999L;
  static final long MAX_LINES = 10_000;

  /** An order with only what most orders have. */
  public static NewOrder of(
      String orderId,
      List<LineItem> lines,
      long amount,
      String currency,
      @Nullable String paymentMethod,
      ShippingAddress to) {
    return new NewOrder(
        orderId, lines, amount, currency, null, paymentMethod, null, to, null, null, null, null);
  }

  public NewOrder paidBy(PaymentTerms terms) {
    return new NewOrder(
        orderId,
        lines,
        amount,
        currency,
        warehouse,
        paymentMethod,
        customer,
        shippingAddress,
        parcel,
        terms,
        metadata,
        shipping);
  }

  /** Leaves out the personal data, which must reach no log. */
  @Override
  public String toString() {
    return "order " + orderId;
  }
}
