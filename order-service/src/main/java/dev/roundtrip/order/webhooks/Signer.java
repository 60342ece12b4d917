package dev.roundtrip.order.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Hmac;
import dev.roundtrip.base.Settings;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Signs with every secret in {@code webhooks.secret}, so that one can be replaced without a gap.
 */
final class Signer {
  /** The scheme's least is 24 bytes. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?:whsec_)?((?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)");

  private final List<byte[]> keys;

  Signer(Settings settings) {
    this.keys =
        Stream.of(settings.text("webhooks.secret").split(",", -1)).map(Signer::key).toList();
  }

  private static byte[] key(String secret) {
    Matcher parts = SECRET.matcher(secret.strip());
    if (!parts.matches()) {
      throw new BadInputException(
          "webhooks.secret must be whsec_ and at least 24 bytes in Base64. Make one with: echo whsec_$(openssl rand -base64 32)");
    }
    return Base64.getDecoder().decode(parts.group(1));
  }

  /** The value of the {@code webhook-signature} header. */
  String sign(String id, long epochSecond, String body) {
    byte[] signed = (id + '.' + epochSecond + '.' + body).getBytes(UTF_8);
    return keys.stream()
        .map(key -> "v1," + Base64.getEncoder().encodeToString(Hmac.sha256(key, signed)))
        .collect(Collectors.joining(" "));
  }
}
