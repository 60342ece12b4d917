package dev.roundtrip.api.orders;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How an order is to be paid. */
public record PaymentTerms(
    @Doc("charge unless given") @Nullable Mode mode,
    @Doc("With charge or buyer. The setting payment.capture gives the default")
        @Nullable Capture capture,
    @Doc(
            "With buyer or transfer: how long the buyer has, such as 30m or 3d, up to 30d. The setting inventory.hold gives the default")
        @Nullable String within,
    @Id @Doc("With paid: the payment's id where it was made") @Nullable String reference,
    @Doc("With charge. True only if the buyer is not there to authenticate, as for a renewal")
        @Nullable Boolean buyerAbsent) {

  /** Who moves the money. */
  public enum Mode {
    CHARGE("charge"),
    BUYER("buyer"),
    TRANSFER("transfer"),
    ON_DELIVERY("onDelivery"),
    PAID("paid");

    private final String spelling;

    Mode(String spelling) {
      this.spelling = spelling;
    }

    @JsonValue
    public String spelling() {
      return spelling;
    }
  }

  /** When the provider takes the money. Until then it is only authorised. */
  public enum Capture {
    CHECKOUT,
    DISPATCH;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static PaymentTerms of(Mode mode) {
    return new PaymentTerms(mode, null, null, null, null);
  }

  public static PaymentTerms paidUnder(String reference) {
    return new PaymentTerms(Mode.PAID, null, null, reference, null);
  }

  public PaymentTerms within(String time) {
    return new PaymentTerms(mode, capture, time, reference, buyerAbsent);
  }

  public PaymentTerms capturedAt(Capture when) {
    return new PaymentTerms(mode, when, within, reference, buyerAbsent);
  }
}
