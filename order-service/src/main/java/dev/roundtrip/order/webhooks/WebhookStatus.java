package dev.roundtrip.order.webhooks;

/**
 * How the sending of webhooks stands.
 *
 * @param waitingOrders the orders with a webhook that the receiver has yet to take
 * @param stopped the receiver has answered 410, and nothing is sent until somebody resumes
 * @param throttled the receiver has asked for a pause, which ends by itself
 */
public record WebhookStatus(long waitingOrders, boolean stopped, boolean throttled) {
  public WebhookStatus plus(WebhookStatus other) {
    return new WebhookStatus(
        waitingOrders + other.waitingOrders,
        stopped || other.stopped,
        throttled || other.throttled);
  }
}
