package dev.roundtrip.sandbox.buyer;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.server.BuyerApi;
import dev.roundtrip.api.server.BuyerApi.Chargeback;
import dev.roundtrip.api.server.BuyerApi.SandboxPayment;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Dispute;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import dev.roundtrip.sandbox.stripe.StripeJson;
import java.util.Map;
import java.util.function.BiFunction;

/** Serves {@link BuyerApi}. No fault touches these calls, because the shop does not make them. */
public final class BuyerRoutes {
  private final Bank bank;

  public BuyerRoutes(Bank bank) {
    this.bank = bank;
  }

  public void addTo(Api api) {
    serve(api, BuyerApi.PAY, this::pay);
    serve(api, BuyerApi.COMPLETE, (payment, request) -> bank.complete(payment));
    serve(api, BuyerApi.FAIL, (payment, request) -> bank.fail(payment));
    serve(api, BuyerApi.TILL, (payment, request) -> bank.goToTill(payment));
    serve(api, BuyerApi.CANCEL, (payment, request) -> bank.cancel(payment));
    serve(api, BuyerApi.REFUND, this::refund);
    serve(api, BuyerApi.DISPUTE, this::dispute);
  }

  private Payment pay(Payment payment, Request request) {
    Card card = Card.of(request.body(BuyerApi.Attempt.class).paymentMethod());
    return card.konbini() ? bank.forceVoucher(payment, card) : bank.confirm(payment, card, true);
  }

  private Payment refund(Payment payment, Request request) {
    Long amount =
        request.body().length == 0 ? null : request.body(BuyerApi.DashboardRefund.class).amount();
    return bank.refund(payment, amount, Map.of());
  }

  private Payment dispute(Payment payment, Request request) {
    Chargeback asked =
        request.body().length == 0 ? new Chargeback(null, null) : request.body(Chargeback.class);
    if (asked.status() == null) {
      return bank.dispute(payment, asked.amount());
    }
    if (asked.amount() != null) {
      throw Problem.invalid("amount", "belongs to raising a chargeback. Give it without status");
    }
    return bank.decideDispute(payment, Dispute.Status.valueOf(asked.status().name()));
  }

  private void serve(
      Api api, Operation<?, SandboxPayment> operation, BiFunction<Payment, Request, Payment> act) {
    api.serve(
        operation,
        Access.OPERATE,
        request -> {
          Payment payment =
              bank.find(request.id("id"))
                  .orElseThrow(
                      () -> new Problem(404, "No payment has this id. Use an order's paymentId."));
          try {
            return Reply.ok(view(act.apply(payment, request))).now();
          } catch (ProviderRefusal refusal) {
            throw new Problem(409, refusal.getMessage() + " Nothing was changed.");
          }
        });
  }

  private static SandboxPayment view(Payment payment) {
    boolean failed =
        payment.status() == Payment.Status.DECLINED || payment.status() == Payment.Status.CANCELLED;
    return new SandboxPayment(
        payment.id(),
        StripeJson.status(payment.status()),
        failed ? payment.card().declineCode() : null);
  }
}
