package dev.roundtrip.runtime.step;

import dev.roundtrip.api.steps.ForgottenList;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.step.rules.Forgotten;
import dev.roundtrip.runtime.step.rules.Runs;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One partition's {@link Forgotten} effects. No event tells of them, so memos do. */
final class ForgottenEffects {
  static final StoredType<Forgotten> FORGOTTEN_TABLE = StoredType.of("forgotten", Forgotten.class);

  private final StateTable<Forgotten> orders;
  private final Memos<Forgotten> memos;

  /** A shop that has forgotten nothing pays for no read. */
  private boolean any;

  private int forPerson;

  ForgottenEffects(PartitionContext partition) {
    this.orders = partition.table(FORGOTTEN_TABLE);
    this.memos = partition.memos(FORGOTTEN_TABLE);
    orders
        .entries()
        .forEach(
            entry -> {
              any = true;
              forPerson += entry.getValue().forPerson().size();
            });
  }

  /** {@code store} has been derived already. */
  static void derive(DerivedPartition partition, RunStore store) {
    StateTable<Forgotten> orders = partition.table(FORGOTTEN_TABLE);
    partition
        .memos(FORGOTTEN_TABLE)
        .entries()
        .filter(memo -> partition.owns(memo.getKey()))
        .forEach(
            memo -> {
              Optional<Runs> runs = store.find(memo.getKey());
              store.forget(memo.getKey());
              orders.putAway(
                  memo.getKey(),
                  memo.getValue()
                      .adoptedOnlyIf(id -> runs.filter(known -> known.mentions(id)).isPresent()));
            });
  }

  boolean any() {
    return any;
  }

  Forgotten of(String orderId) {
    return any ? orders.get(orderId).orElse(Forgotten.NONE) : Forgotten.NONE;
  }

  void change(String orderId, UnaryOperator<Forgotten> change) {
    Forgotten before = of(orderId);
    Forgotten after = change.apply(before);
    if (!after.equals(before)) {
      any = true;
      forPerson += after.forPerson().size() - before.forPerson().size();
      orders.putAway(orderId, after);
      memos.put(orderId, after);
    }
  }

  /** How many effects need a person. */
  int forPerson() {
    return forPerson;
  }

  /** The first of those, by their orders' ids. */
  ForgottenList list() {
    return new ForgottenList(
        forPerson,
        orders
            .entries()
            .flatMap(entry -> entry.getValue().forPerson().stream())
            .limit(Math.min(forPerson, ForgottenList.MAX_SHOWN))
            .map(ForgottenEffects::view)
            .toList());
  }

  ForgottenList settle(String orderId, String by) {
    Forgotten known = of(orderId);
    if (known.items().isEmpty()) {
      throw new Problem(
          404, "The provider has nothing for that order that Roundtrip has forgotten.", "id");
    }
    change(orderId, forgotten -> forgotten.settledBy(by));
    List<ForgottenList.Effect> settled =
        known.forPerson().stream().map(ForgottenEffects::view).toList();
    return new ForgottenList(settled.size(), settled);
  }

  private static ForgottenList.Effect view(Forgotten.Item item) {
    Listing.Effect effect = item.effect();
    return new ForgottenList.Effect(
        effect.orderId(),
        effect.id(),
        effect.part(),
        effect.currency() == null ? null : effect.amount() - item.refunded(),
        effect.currency(),
        item.foundAt());
  }
}
