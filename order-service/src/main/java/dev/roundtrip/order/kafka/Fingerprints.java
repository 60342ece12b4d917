package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Order;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Keyed hashes, which let a repeat or a customer be recognised without keeping what they hash. Each
 * partition makes its key on first use, and leaves it as a memo.
 *
 * <p>A rebuild also gives a partition the keys of the others, because after a change of partitions
 * it may hold their erased orders, whose fingerprints cannot be taken again.
 */
final class Fingerprints {
  static final StoredType<String> SECRET_TABLE = StoredType.of("secret", String.class);

  private static final String ALGORITHM = "HmacSHA256";
  private static final String KEY = "fingerprints";
  private static final String OTHERS = "other/";
  private static final int KEPT_BYTES = 15;

  /** Starts the stand-in for a fingerprint that the record did not have. No hash starts so. */
  private static final String LOST = "?";

  private final StateTable<String> secrets;
  private final Consumer<String> leaveMemo;
  private @Nullable Mac mac;
  private boolean memoLeft;

  private Fingerprints(PartitionState partition, Consumer<String> leaveMemo) {
    this.secrets = partition.table(SECRET_TABLE);
    this.leaveMemo = leaveMemo;
  }

  static Fingerprints of(PartitionContext partition) {
    Memos<String> memos = partition.memos(SECRET_TABLE);
    return new Fingerprints(
        partition, secret -> memos.put(Integer.toString(partition.number()), secret));
  }

  /** With the keys that are on the record. */
  static Fingerprints recalled(DerivedPartition partition) {
    Fingerprints recalled = new Fingerprints(partition, secret -> {});
    String own = Integer.toString(partition.number());
    partition
        .memos(SECRET_TABLE)
        .forEach(
            (maker, secret) ->
                recalled.secrets.putAway(maker.equals(own) ? KEY : OTHERS + maker, secret));
    return recalled;
  }

  /** Once for each worker, since format 1 or a rebuild may have made the key. */
  void leaveMemo() {
    if (!memoLeft) {
      memoLeft = true;
      secrets.get(KEY).ifPresent(leaveMemo);
    }
  }

  String of(Order order) {
    return hash(mac(), FingerprintEncoding.of(order));
  }

  String of(String customer) {
    return hash(mac(), FingerprintEncoding.of(customer));
  }

  /** Whether the order has the content that the story's was placed with. */
  boolean matches(OrderStory story, Order order) {
    String known = story.fingerprint();
    if (isLost(known)) {
      return OrderRules.sameAsLogged(story, order);
    }
    byte[] encoded = FingerprintEncoding.of(order);
    return hash(mac(), encoded).equals(known)
        || secrets.scan(OTHERS, null, Integer.MAX_VALUE).stream()
            .anyMatch(other -> hash(macOf(other.getValue()), encoded).equals(known));
  }

  /** A stand-in that nobody can guess, since the hashes of requests are made from it. */
  String lost(String orderId) {
    return LOST + of(orderId);
  }

  static boolean isLost(String fingerprint) {
    return fingerprint.startsWith(LOST);
  }

  private static String hash(Mac mac, byte[] encoded) {
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(mac.doFinal(encoded), KEPT_BYTES));
  }

  private Mac mac() {
    if (mac == null) {
      mac = macOf(secrets.get(KEY).orElseGet(this::newSecret));
      leaveMemo();
    }
    return mac;
  }

  private static Mac macOf(String secret) {
    try {
      Mac made = Mac.getInstance(ALGORITHM);
      made.init(new SecretKeySpec(HexFormat.of().parseHex(secret), ALGORITHM));
      return made;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has " + ALGORITHM, e);
    }
  }

  private String newSecret() {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    String secret = HexFormat.of().formatHex(random);
    secrets.putAway(KEY, secret);
    memoLeft = false;
    return secret;
  }
}
