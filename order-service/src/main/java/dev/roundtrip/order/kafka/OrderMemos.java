package dev.roundtrip.order.kafka;

import dev.roundtrip.avro.DetailsErased;
import dev.roundtrip.order.rules.DecisionMemo;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StoredType;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts on the record what the {@link OrderDeriver} could not tell from an order's events. */
final class OrderMemos {
  /**
   * A fingerprint that cannot be taken again from the order's details: they are erased, or other
   * hashes were made from this very one.
   *
   * @param placedAt tells the order from one with its id that a restore has lost
   */
  record KeptFingerprint(Instant placedAt, String fingerprint) {}

  static final StoredType<KeptFingerprint> FINGERPRINT_MEMO =
      StoredType.of("fingerprint", KeptFingerprint.class);
  static final StoredType<DecisionMemo> DECISION_MEMO =
      StoredType.of("decision", DecisionMemo.class);

  private final Memos<KeptFingerprint> fingerprints;
  private final Memos<DecisionMemo> decisions;

  OrderMemos(PartitionContext partition) {
    this.fingerprints = partition.memos(FINGERPRINT_MEMO);
    this.decisions = partition.memos(DECISION_MEMO);
  }

  void decided(@Nullable OrderStory before, OrderDecision decision) {
    OrderStory story = decision.story();
    Optional<DecisionMemo> memo = DecisionMemo.of(before, decision);
    memo.ifPresent(made -> decisions.put(DecisionMemo.key(story.orderId(), made.sequence()), made));
    if (memo.isPresent()
        || decision.events().stream().anyMatch(event -> event.is(DetailsErased.class))) {
      keepFingerprint(story);
    }
  }

  void keepFingerprint(OrderStory story) {
    fingerprints.put(
        story.orderId(), new KeptFingerprint(story.context().placedAt(), story.fingerprint()));
  }
}
