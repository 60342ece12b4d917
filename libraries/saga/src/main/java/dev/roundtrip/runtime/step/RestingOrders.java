package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StoredTimers;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.StepRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One partition's orders that are only in the store until their time comes. When many fall due
 * together, they are woken no faster than the provider answers their calls.
 */
final class RestingOrders {
  private static final int MAX_OPEN_CALLS = 64;

  /** What an order is woken for. No kind waits behind another. */
  private enum Kind {
    CAPTURE,
    END_OF_WAIT,
    NO_CALL
  }

  private record Backlog(StoredTimers timers, Set<String> withOpenCall) {
    int room() {
      return MAX_OPEN_CALLS - withOpenCall.size();
    }
  }

  private final StepRules rules;
  private final Map<Kind, Backlog> backlogs = new EnumMap<>(Kind.class);

  RestingOrders(StepRules rules, PartitionState partition) {
    this.rules = rules;
    for (Kind kind : Kind.values()) {
      backlogs.put(kind, new Backlog(new StoredTimers(partition, kind.name()), new HashSet<>()));
    }
  }

  void moved(@Nullable Progress before, Progress after) {
    Optional<Instant> from = endOfRest(before);
    Optional<Instant> to = endOfRest(after);
    if (before != null && from.isPresent()) {
      backlogOf(before).timers().move(before.orderId(), from, Optional.empty());
    }
    if (to.isPresent()) {
      backlogOf(after).timers().move(after.orderId(), Optional.empty(), to);
    }
  }

  /**
   * Lets a wait that was ended from outside, as by the hold's expiry, rest on until there is room
   * for its call. Nothing removes that timer, so it may wake an order that has moved on.
   */
  boolean putOff(Progress before, Progress after, Instant now) {
    if (before.phase() != Phase.AWAITING
        || after.phase() != Phase.IN_DOUBT
        || backlogOf(before).room() > 0) {
      return false;
    }
    backlogOf(before).timers().move(after.orderId(), Optional.empty(), Optional.of(now));
    return true;
  }

  void callOpened(Progress progress) {
    kindOf(progress).map(backlogs::get).ifPresent(it -> it.withOpenCall().add(progress.orderId()));
  }

  void hasNoCall(String orderId) {
    backlogs.values().forEach(backlog -> backlog.withOpenCall().remove(orderId));
  }

  List<String> takeDue(Instant now) {
    List<String> due = new ArrayList<>();
    backlogs.values().forEach(backlog -> due.addAll(backlog.timers().takeDue(now, backlog.room())));
    return due;
  }

  private Optional<Instant> endOfRest(@Nullable Progress progress) {
    return progress == null || rules.nextCall(progress, 0).isPresent()
        ? Optional.empty()
        : rules.dueAt(progress);
  }

  private Backlog backlogOf(Progress progress) {
    return kindOf(progress).map(backlogs::get).orElseThrow();
  }

  private static Optional<Kind> kindOf(Progress progress) {
    return switch (progress.phase()) {
      case SECURED, CAPTURING -> Optional.of(Kind.CAPTURE);
      case AWAITING ->
          Optional.of(progress.context().mode().manual() ? Kind.NO_CALL : Kind.END_OF_WAIT);
      case CHECKING, IN_DOUBT ->
          Optional.of(Kind.END_OF_WAIT).filter(any -> progress.context().mode().waits());
      default -> Optional.empty();
    };
  }
}
