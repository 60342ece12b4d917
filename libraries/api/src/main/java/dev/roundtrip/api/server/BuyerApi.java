package dev.roundtrip.api.server;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Range;
import org.jspecify.annotations.Nullable;

/** Has the sandbox play the people who act on a payment. Each takes the order's paymentId. */
public final class BuyerApi {
  public static final Operation<Attempt, SandboxPayment> PAY =
      action("pay", "Try a payment method, as the buyer's browser does", Attempt.class);
  public static final Operation<Void, SandboxPayment> COMPLETE =
      action("complete", "Pass the challenge, or pay the voucher", Void.class);
  public static final Operation<Void, SandboxPayment> FAIL =
      action("fail", "Fail the challenge, or let the voucher run out", Void.class);
  public static final Operation<Void, SandboxPayment> TILL =
      action("till", "Begin to pay the voucher, so that it cannot be cancelled", Void.class);
  public static final Operation<Void, SandboxPayment> CANCEL =
      action("cancel", "Cancel the payment in the dashboard", Void.class);
  public static final Operation<DashboardRefund, SandboxPayment> REFUND =
      action("refund", "Make a refund in the dashboard", DashboardRefund.class);
  public static final Operation<Chargeback, SandboxPayment> DISPUTE =
      action("dispute", "Raise a chargeback, or decide it", Chargeback.class);

  /** What the buyer pays with. */
  public record Attempt(@Doc("Such as pm_card_visa or pm_konbini") @Id String paymentMethod) {}

  /** Without an amount, all that is left. */
  public record DashboardRefund(@Range(min = 1, max = Long.MAX_VALUE) @Nullable Long amount) {}

  /** Without an amount, all that was taken. */
  public record Chargeback(
      @Range(min = 1, max = Long.MAX_VALUE) @Nullable Long amount,
      @Doc("Decides the chargeback that was raised before") @Nullable Verdict status) {}

  /** How a chargeback ends for the shop. */
  public enum Verdict {
    @JsonProperty("won")
    WON,
    @JsonProperty("lost")
    LOST
  }

  /** Where a payment stands. */
  public record SandboxPayment(
      String id,
      @Doc("As Stripe names it, such as requires_action") String status,
      @Doc("Why the last attempt failed") @Nullable String declineCode) {}

  private BuyerApi() {}

  private static <B> Operation<B, SandboxPayment> action(
      String name, String summary, Class<B> body) {
    return Operation.post(
        name + "SandboxPayment",
        "/sandbox/payments/{id}/" + name,
        summary,
        body,
        SandboxPayment.class);
  }
}
