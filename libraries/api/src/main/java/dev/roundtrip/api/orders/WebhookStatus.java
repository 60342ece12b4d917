package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;

/** How the sending of webhooks stands. */
public record WebhookStatus(
    @Doc("The orders with a webhook that the receiver has yet to take") long waitingOrders,
    @Doc("The receiver has answered 410, and nothing is sent until somebody resumes")
        boolean stopped,
    @Doc("The receiver has asked for a pause, which ends by itself") boolean throttled) {
  public WebhookStatus plus(WebhookStatus other) {
    return new WebhookStatus(
        waitingOrders + other.waitingOrders,
        stopped || other.stopped,
        throttled || other.throttled);
  }
}
