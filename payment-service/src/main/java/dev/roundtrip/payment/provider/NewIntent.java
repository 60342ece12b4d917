package dev.roundtrip.payment.provider;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Konbini;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The request that creates an order's PaymentIntent. */
record NewIntent(String idempotencyKey, Map<String, String> form) {
  /** The metadata by which an event shows that somebody waits for it. */
  static final String MODE = "payment_mode";

  static final String BUYER = "buyer";

  /** Debits, transfers and vouchers that take days, and that no deadline of ours can stop. */
  private static final List<String> SLOW_METHODS =
      List.of(
          "acss_debit",
          "au_becs_debit",
          "bacs_debit",
          "boleto",
          "customer_balance",
          "multibanco",
          "nz_bank_account",
          "oxxo",
          "sepa_debit",
          "sofort",
          "us_bank_account");

  /** {@code amount} is in Stripe's units. */
  static NewIntent of(Work work, Order order, long amount, Instant now) {
    Map<String, String> form = new HashMap<>();
    form.put("amount", Long.toString(amount));
    form.put("currency", order.currency().toLowerCase(Locale.ROOT));
    form.put("metadata[" + Stripe.ORDER_ID + "]", order.orderId());
    form.put("automatic_payment_methods[enabled]", "true");
    // A saved method needs its customer. A shop's own customer ids mean nothing to Stripe.
    if (order.customer() != null && order.customer().startsWith("cus_")) {
      form.put("customer", order.customer());
    }
    String key = work.keyOfPlacing() + "-create";
    Context context = work.context();
    if (context.mode() != Terms.Mode.BUYER) {
      addMethod(form, order, context);
      return new NewIntent(key, form);
    }
    boolean konbini =
        Konbini.takes(amount, order.currency())
            && Konbini.fits(now, requireNonNull(context.payBy()));
    addOffer(form, context, konbini);
    // A repeat may find that konbini no longer fits, and a key must not come with another form.
    return new NewIntent(konbini ? key + "-konbini" : key, form);
  }

  private static void addMethod(Map<String, String> form, Order order, Context context) {
    form.put("payment_method", requireNonNull(order.paymentMethod()));
    form.put("automatic_payment_methods[allow_redirects]", "never");
    if (context.capturesAtDispatch()) {
      form.put("capture_method", "manual");
    }
  }

  /** The buyer gets what the shop has turned on at Stripe, less what would take too long. */
  private static void addOffer(Map<String, String> form, Context context, boolean konbini) {
    form.put("metadata[" + MODE + "]", BUYER);
    List<String> excluded = new ArrayList<>(SLOW_METHODS);
    if (konbini) {
      form.put(
          "payment_method_options[konbini][expires_at]",
          Long.toString(requireNonNull(context.payBy()).getEpochSecond()));
    } else {
      excluded.add("konbini");
    }
    form.putAll(Stripe.listOf("excluded_payment_method_types", excluded));
    if (context.capturesAtDispatch()) {
      // On the whole intent, this would hide the methods that cannot hold money.
      form.put("payment_method_options[card][capture_method]", "manual");
    }
  }
}
