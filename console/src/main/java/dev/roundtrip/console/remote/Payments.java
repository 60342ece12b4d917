package dev.roundtrip.console.remote;

import dev.roundtrip.api.payments.PaymentApi;

/** The payment service's own routes. */
public final class Payments {
  private final Remote remote;

  Payments(Remote remote) {
    this.remote = remote;
  }

  public Fetch<PaymentApi.OpenPayment> open(String orderId) {
    return remote.fetch(PaymentApi.READ.of(orderId));
  }

  public Fetch<PaymentApi.PaymentCheck> check(String orderId) {
    return remote.fetch(PaymentApi.CHECK.of(orderId));
  }
}
