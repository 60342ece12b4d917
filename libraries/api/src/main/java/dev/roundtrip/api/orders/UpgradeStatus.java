package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;

/** Where the upgrade stands. */
public record UpgradeStatus(
    boolean finished,
    @Doc("The newest that may be written") int format,
    @Doc("The newest that this instance reads") int releaseFormat) {}
