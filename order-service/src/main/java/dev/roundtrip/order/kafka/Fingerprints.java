package dev.roundtrip.order.kafka;

import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Order;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Keyed hashes, which let a repeat or a customer be recognised without keeping what they hash. The
 * key is made on first use and stays in the partition's own store.
 */
final class Fingerprints {
  private static final StoredType<String> SECRET_TABLE = StoredType.of("secret", String.class);
  private static final String ALGORITHM = "HmacSHA256";
  private static final String KEY = "fingerprints";
  private static final int KEPT_BYTES = 15;

  private final StateTable<String> secrets;
  private @Nullable Mac mac;

  Fingerprints(PartitionContext partition) {
    this.secrets = partition.table(SECRET_TABLE);
  }

  String of(Order order) {
    return hash(FingerprintEncoding.of(order));
  }

  String of(String customer) {
    return hash(FingerprintEncoding.of(customer));
  }

  private String hash(byte[] encoded) {
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(mac().doFinal(encoded), KEPT_BYTES));
  }

  private Mac mac() {
    if (mac == null) {
      try {
        mac = Mac.getInstance(ALGORITHM);
        mac.init(
            new SecretKeySpec(
                HexFormat.of().parseHex(secrets.get(KEY).orElseGet(this::newSecret)), ALGORITHM));
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException("every JVM has " + ALGORITHM, e);
      }
    }
    return mac;
  }

  private String newSecret() {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    String secret = HexFormat.of().formatHex(random);
    secrets.putAway(KEY, secret);
    return secret;
  }
}
