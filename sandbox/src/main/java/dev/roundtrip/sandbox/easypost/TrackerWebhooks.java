package dev.roundtrip.sandbox.easypost;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Hmac;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.CarrierEvent;
import dev.roundtrip.sandbox.core.WebhookSender;
import dev.roundtrip.sandbox.core.WebhookSender.Delivery;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/** The carrier's events, signed as EasyPost signs them. A rejected void has none. */
public final class TrackerWebhooks implements WebhookSender.Source {
  private final Carrier carrier;

  public TrackerWebhooks(Carrier carrier) {
    this.carrier = carrier;
  }

  @Override
  public String now() {
    return carrier.eventsBefore("").map(CarrierEvent::id).findFirst().orElse("");
  }

  @Override
  public Stream<Delivery> after(String eventId) {
    return carrier
        .eventsAfter(eventId)
        .filter(event -> !event.isRejection())
        .map(event -> new Delivery(event.id(), EasyPostJson.eventWithResult(event)));
  }

  @Override
  public Map.Entry<String, String> sign(String secret, byte[] body) {
    byte[] key = Normalizer.normalize(secret, Normalizer.Form.NFKD).getBytes(UTF_8);
    return Map.entry(
        "X-Hmac-Signature", "hmac-sha256-hex=" + HexFormat.of().formatHex(Hmac.sha256(key, body)));
  }
}
