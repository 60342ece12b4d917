package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.PartitionContext;
import org.jspecify.annotations.Nullable;

/** Hears of each change to an order, on the stream thread and before it is committed. */
public interface OrderChangeListener {
  /** {@code before} is null for an order that has just been placed. */
  void changed(PartitionContext partition, @Nullable OrderStory before, OrderStory after);
}
