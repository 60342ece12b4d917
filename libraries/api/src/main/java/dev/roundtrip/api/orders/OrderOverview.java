package dev.roundtrip.api.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All orders at a glance. */
@Doc("What is waiting, on what and for how long. Money is in minor units, by currency")
public record OrderOverview(
    @Doc("By status") Map<OrderStatus, Long> counts,
    List<Waiting> waiting,
    @Nullable Instant oldestOpen,
    @Doc("The order that has waited since oldestOpen") @Nullable String oldestOrderId,
    @Doc("Charged, for orders that are still under way") Map<String, Long> held,
    @Doc("Charged, and to be refunded") Map<String, Long> owed,
    @Doc("Perhaps charged: the provider has not said") Map<String, Long> inDoubt,
    long needsAttention,
    List<String> route,
    @Doc("The orders that wait for their buyers. They are not among waiting") long awaitingBuyer,
    @Doc("What those buyers have yet to pay") Map<String, Long> awaited,
    @Doc("Secured at the provider, and neither captured nor released") Map<String, Long> authorised,
    @Doc("To be paid on delivery") Map<String, Long> due,
    @Doc("How many orders wait on each step, other than the stuck") Map<String, Long> heldUp) {
  /** An order service of format 1 has no such money, and leaves it out. */
  public OrderOverview {
    awaited = requireNonNullElse(awaited, Map.of());
    authorised = requireNonNullElse(authorised, Map.of());
    due = requireNonNullElse(due, Map.of());
    heldUp = requireNonNullElse(heldUp, Map.of());
  }

  /** The orders that wait on one step in one way. */
  public record Waiting(
      String step, StepStanding standing, long orders, Instant since, Map<String, Long> money) {}

  public long count(OrderStatus status) {
    return counts.getOrDefault(status, 0L);
  }

  public long heldUpBy(String step) {
    return heldUp.getOrDefault(step, 0L);
  }

  public long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  public List<Waiting> stuck() {
    return waiting.stream().filter(wait -> wait.standing() == StepStanding.STUCK).toList();
  }
}
