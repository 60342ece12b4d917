package dev.roundtrip.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Hmac;
import dev.roundtrip.runtime.step.ProviderWebhook;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Reads Stripe's webhooks. Any of several secrets will do, so that one can be replaced. */
public final class StripeWebhooks implements ProviderWebhook.Signatures {
  private static final Duration TOLERANCE = Duration.ofMinutes(5);

  private final List<byte[]> keys;

  public StripeWebhooks(List<String> secrets) {
    this.keys = secrets.stream().map(secret -> secret.getBytes(UTF_8)).toList();
  }

  @Override
  public String header() {
    return "Stripe-Signature";
  }

  @Override
  public String proviso() {
    return ", within " + TOLERANCE.toSeconds() + " seconds of now";
  }

  @Override
  public boolean genuine(String header, byte[] body) {
    return genuine(header, body, Instant.now());
  }

  /** Whether the header holds a recent signature of this very body. */
  boolean genuine(String header, byte[] body, Instant now) {
    List<String> times = values(header, "t=");
    if (times.size() != 1
        || !times.get(0).matches("[0-9]{1,12}")
        || Math.abs(now.getEpochSecond() - Long.parseLong(times.get(0))) > TOLERANCE.toSeconds()) {
      return false;
    }
    byte[] time = (times.get(0) + ".").getBytes(UTF_8);
    List<String> given = values(header, "v1=");
    return keys.stream()
        .map(key -> HexFormat.of().formatHex(Hmac.sha256(key, time, body)).getBytes(UTF_8))
        .anyMatch(
            right ->
                given.stream().anyMatch(it -> MessageDigest.isEqual(right, it.getBytes(UTF_8))));
  }

  /** The order that an event is a reason to look at, if any. */
  public static Optional<String> orderIn(JsonNode event) {
    return StripeEvent.of(event).flatMap(StripeEvent::orderId);
  }

  /** The payment that an event is a reason to look at, for one that names no order. */
  public static Optional<String> paymentIn(JsonNode event) {
    return StripeEvent.of(event).flatMap(StripeEvent::paymentId);
  }

  private static List<String> values(String header, String name) {
    return Arrays.stream(header.split(","))
        .map(String::strip)
        .filter(part -> part.startsWith(name))
        .map(part -> part.substring(name.length()))
        .toList();
  }
}
