package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import java.util.List;

/** What became of a customer's orders. */
public record Erasure(
    List<String> erased, @Doc("The orders that are still open") List<String> kept) {}
