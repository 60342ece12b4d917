package dev.roundtrip.examples.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * A browser, known by a random key in its cookie. Its orders' ids are derived from that key, so
 * nobody else can ask the shop for them, and the shop needs no database to know whose they are.
 */
record Buyer(String key) {
  /** What {@link #randomId} gives. */
  static final String ID = "[0-9a-f]{32}";

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int DERIVED_BYTES = 12;

  static String randomId() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  String orderIdFor(String cartId) {
    return "WEB-" + derive("order " + cartId);
  }

  /** Every form carries it. Another site cannot read the cookie, so it cannot forge a form. */
  String formToken() {
    return derive("form");
  }

  boolean sent(String formToken) {
    return MessageDigest.isEqual(formToken.getBytes(UTF_8), formToken().getBytes(UTF_8));
  }

  private String derive(String purpose) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest((key + purpose).getBytes(UTF_8));
      return HexFormat.of().withUpperCase().formatHex(hash, 0, DERIVED_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return "a buyer";
  }
}
