package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who has paused the step, as one partition stores it. No event tells that, so a memo does. */
final class Pause {
  private static final StoredType<String> CONTROL_TABLE = StoredType.of("control", String.class);
  private static final String PAUSED_BY = "paused-by";

  private final StateTable<String> controls;
  private final Memos<String> memos;
  private Optional<String> by;

  Pause(PartitionContext partition) {
    this.controls = partition.table(CONTROL_TABLE);
    this.memos = partition.memos(CONTROL_TABLE);
    this.by = controls.get(PAUSED_BY);
  }

  static void derive(DerivedPartition partition) {
    partition
        .memos(CONTROL_TABLE)
        .get(PAUSED_BY)
        .ifPresent(name -> partition.table(CONTROL_TABLE).put(PAUSED_BY, name));
  }

  Optional<String> by() {
    return by;
  }

  /** Null ends the pause. */
  void set(@Nullable String name) {
    by = Optional.ofNullable(name);
    by.ifPresentOrElse(it -> controls.put(PAUSED_BY, it), () -> controls.delete(PAUSED_BY));
    putOnRecord();
  }

  /** An instance of format 1 pauses and resumes without a memo. */
  void putOnRecord() {
    by.ifPresentOrElse(it -> memos.put(PAUSED_BY, it), () -> memos.delete(PAUSED_BY));
  }
}
