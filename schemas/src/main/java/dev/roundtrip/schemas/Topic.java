package dev.roundtrip.schemas;

/**
 * A topic and the type of its values. Keys are UTF-8 text.
 *
 * @param name without the shop's prefix
 */
public record Topic<V>(String name, Retention retention, Codec<V> codec) {}
