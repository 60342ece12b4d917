package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;

/** How a store sorts its keys, for merging several partitions' pages into one. */
public final class Keys {
  /** By UTF-8 bytes, which differs from Java's own order above U+D7FF. */
  public static final Comparator<String> ORDER =
      Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

  private Keys() {}
}
