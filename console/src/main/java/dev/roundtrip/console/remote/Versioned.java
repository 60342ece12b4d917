package dev.roundtrip.console.remote;

/**
 * Something that people edit, as it was read.
 *
 * @param version to send with a change of it; empty from a service that keeps none
 */
public record Versioned<T>(T value, String version) {}
