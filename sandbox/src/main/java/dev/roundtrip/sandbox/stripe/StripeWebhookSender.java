package dev.roundtrip.sandbox.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Hmac;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.WebhookSender;
import dev.roundtrip.sandbox.core.WebhookSender.Delivery;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/** The bank's events, signed as Stripe signs them. */
public final class StripeWebhookSender implements WebhookSender.Source {
  private final Bank bank;
  private final StripeJson json;

  public StripeWebhookSender(Bank bank) {
    this.bank = bank;
    this.json = new StripeJson(bank);
  }

  @Override
  public String now() {
    return BankEvent.firstIdAt(bank.now());
  }

  @Override
  public Stream<Delivery> after(String eventId) {
    return bank.eventsAfter(eventId).map(event -> new Delivery(event.id(), json.event(event)));
  }

  @Override
  public Map.Entry<String, String> sign(String secret, byte[] body) {
    return Map.entry("Stripe-Signature", signature(secret, SteadyClock.now(), body));
  }

  /** The value of the header {@code Stripe-Signature}. */
  public static String signature(String secret, Instant time, byte[] body) {
    long second = time.getEpochSecond();
    byte[] hash = Hmac.sha256(secret.getBytes(UTF_8), (second + ".").getBytes(UTF_8), body);
    return "t=" + second + ",v1=" + HexFormat.of().formatHex(hash);
  }
}
