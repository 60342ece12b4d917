package dev.roundtrip.sandbox.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Hmac;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The secrets that admit a buyer to a payment. They are derived and never stored, because the books
 * of {@code dev} share a folder with the shop's data, where no search may find one.
 */
public final class ClientSecrets {
  private static final String KEY = "clientSecretKey";
  private static final int SECRET_BYTES = 16;
  private static final Pattern IN_JSON =
      Pattern.compile("(\"client_secret\":\")(pi_\\p{XDigit}+)\\w*");

  private final byte[] key;

  ClientSecrets(Books books) {
    this.key =
        books
            .get(KEY, String.class)
            .orElseGet(() -> books.put(KEY, UUID.randomUUID().toString()))
            .getBytes(UTF_8);
  }

  public String of(String paymentId) {
    byte[] hash = Hmac.sha256(key, paymentId.getBytes(UTF_8));
    return paymentId + "_secret_" + HexFormat.of().formatHex(hash, 0, SECRET_BYTES);
  }

  public boolean admit(String paymentId, String given) {
    return MessageDigest.isEqual(of(paymentId).getBytes(UTF_8), given.getBytes(UTF_8));
  }

  /** An answer as it may be stored. */
  public static String takeOutOf(String json) {
    return IN_JSON.matcher(json).replaceAll("$1$2");
  }

  public String putBackInto(String json) {
    return IN_JSON.matcher(json).replaceAll(found -> found.group(1) + of(found.group(2)));
  }
}
