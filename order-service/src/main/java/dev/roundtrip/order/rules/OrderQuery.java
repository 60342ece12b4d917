package dev.roundtrip.order.rules;

import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.SearchText;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which orders a list is to hold: those that pass all of its filters.
 *
 * @param warehouse with {@code awaiting}, where the goods are to leave or to come back
 * @param failedSince leaves out the orders that their buyers did not pay, as the history does
 */
public record OrderQuery(
    Optional<Status> status,
    Optional<Awaiting> awaiting,
    Optional<String> prefix,
    Optional<SearchText> text,
    Optional<String> customer,
    Optional<String> warehouse,
    Period placed,
    Optional<Instant> failedSince,
    Work work) {

  /** What an order can rest and wait for. */
  public enum Awaiting {
    BUYER,
    DISPATCH,
    RETURN
  }

  /** The filters on what is still to be done. Each picks the orders of a figure in the overview. */
  public record Work(
      Optional<Boolean> needsAttention,
      Optional<Boolean> outstanding,
      Optional<Boolean> underWay,
      Optional<String> step,
      Optional<Standing> standing,
      Optional<MoneyState> money) {

    /** Whether only {@link OrderStory#open open} orders can pass. */
    public boolean onlyOpen() {
      return needsAttention.orElse(false)
          || outstanding.orElse(false)
          || underWay.orElse(false)
          || step.isPresent()
          || money.isPresent();
    }

    private boolean matches(OrderStory story) {
      return passes(needsAttention, wanted -> wanted != story.stuck().isEmpty())
          && passes(outstanding, wanted -> wanted != story.outstanding().isEmpty())
          && passes(underWay, wanted -> wanted != story.resting())
          && passes(step, wanted -> waitsOn(wanted, Waits.of(story)))
          && passes(
              money, wanted -> wanted == MoneyState.of(story) && MoneyState.amountOf(story) > 0);
    }

    private boolean waitsOn(String wanted, Waits waits) {
      return standing.isEmpty()
          ? waits.heldUpBy().contains(wanted)
          : waits.steps().stream()
              .anyMatch(wait -> wait.step().equals(wanted) && wait.standing() == standing.get());
    }
  }

  /** Those that an order can have if it is to pass. */
  public Set<Status> statuses() {
    Set<Status> statuses = EnumSet.allOf(Status.class);
    Stream.of(
            status,
            awaiting.filter(Awaiting.BUYER::equals).map(any -> Status.PENDING),
            awaiting.filter(Awaiting.DISPATCH::equals).map(any -> Status.COMPLETED),
            failedSince.map(any -> Status.FAILED))
        .flatMap(Optional::stream)
        .forEach(only -> statuses.retainAll(Set.of(only)));
    return statuses;
  }

  /**
   * An order does not say whose it is, so the caller does.
   *
   * @param belongsTo whether the order is this customer's
   */
  public boolean matches(OrderStory story, Predicate<String> belongsTo) {
    return passes(status, story.status()::equals)
        && placed.contains(story.context().placedAt())
        && passes(prefix, story.orderId()::startsWith)
        && passes(warehouse, wanted -> IndexEntry.warehousesOf(story).contains(wanted))
        && passes(awaiting, what -> awaits(story, what))
        && passes(failedSince, time -> failedSince(story, time))
        && work.matches(story)
        && passes(customer, belongsTo)
        && passes(
            text,
            wanted ->
                wanted.isPartOf(story.orderId())
                    || IndexEntry.codesOf(story).anyMatch(wanted::isCode)
                    || wanted.spellings().stream().anyMatch(belongsTo));
  }

  private boolean awaits(OrderStory story, Awaiting what) {
    return switch (what) {
      case BUYER -> story.awaitsBuyer();
      case DISPATCH -> story.status() == Status.COMPLETED && anyWanted(leavingFrom(story));
      case RETURN -> story.awaitsReturn() && anyWanted(returningTo(story));
    };
  }

  private boolean anyWanted(Stream<String> warehouses) {
    return warehouses.anyMatch(each -> passes(warehouse, each::equals));
  }

  private static Stream<String> leavingFrom(OrderStory story) {
    Parts parts = Parts.of(story);
    OrderedGoods ordered = new OrderedGoods(story);
    return Stream.concat(
        ordered.warehousesOf(Parts.toPack(story, parts, ordered)).stream(),
        parts.currentParcels().stream()
            .filter(parcel -> parcel.label().live())
            .map(parcel -> ordered.warehouseOfParcel(parcel.goods())));
  }

  private static Stream<String> returningTo(OrderStory story) {
    OrderedGoods ordered = new OrderedGoods(story);
    return Parts.of(story).changes().stream()
        .filter(change -> change.stage() == Change.Stage.ANNOUNCED)
        .flatMap(change -> ordered.warehousesOf(change.goods()).stream());
  }

  private static boolean failedSince(OrderStory story, Instant time) {
    Failure cause = story.cause();
    return story.status() == Status.FAILED
        && (cause == null || !cause.reason().equals(Failure.NOT_PAID))
        && story.last(OrderFailed.class).filter(end -> !end.time().isBefore(time)).isPresent();
  }

  private static <T> boolean passes(Optional<T> filter, Predicate<T> test) {
    return filter.isEmpty() || test.test(filter.get());
  }
}
