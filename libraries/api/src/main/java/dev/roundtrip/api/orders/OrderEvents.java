package dev.roundtrip.api.orders;

import java.util.List;

/** An order's events, causes before effects. */
public record OrderEvents(List<EventView> events) {}
