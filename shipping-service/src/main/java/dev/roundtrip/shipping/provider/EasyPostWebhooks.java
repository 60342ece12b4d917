package dev.roundtrip.shipping.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Hmac;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.ProviderWebhook;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Reads EasyPost's webhooks. Any of several secrets will do, so that one can be replaced. The
 * signature has no time, so an event can be replayed, which only prompts another look.
 */
public final class EasyPostWebhooks implements ProviderWebhook.Signatures {
  private final List<byte[]> keys;

  public EasyPostWebhooks(List<String> secrets) {
    this.keys =
        secrets.stream()
            .map(secret -> Normalizer.normalize(secret, Normalizer.Form.NFKD).getBytes(UTF_8))
            .toList();
  }

  @Override
  public String header() {
    return "X-Hmac-Signature";
  }

  /** Whether the header signs this very body. */
  @Override
  public boolean genuine(String header, byte[] body) {
    return keys.stream()
        .map(key -> "hmac-sha256-hex=" + HexFormat.of().formatHex(Hmac.sha256(key, body)))
        .anyMatch(right -> MessageDigest.isEqual(right.getBytes(UTF_8), header.getBytes(UTF_8)));
  }

  /** The shipment whose parcel an event says has been scanned, if any. */
  public static Optional<String> shipmentIn(JsonNode event) {
    JsonNode result = event.path("result");
    return EasyPostShipment.isScan(result.path("status").asText())
        ? ProviderResponse.token(result, "shipment_id")
        : Optional.empty();
  }
}
