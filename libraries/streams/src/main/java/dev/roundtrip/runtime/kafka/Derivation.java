package dev.roundtrip.runtime.kafka;

import dev.roundtrip.schemas.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a stage's state follows from the record, and where its reading goes on.
 *
 * <pre>{@code
 * stage.derivedBy(
 *     Derivation.of(StepDeriver::new)
 *         .folds(Topics.PAYMENTS, StepDeriver::fold)
 *         .resumes(Topics.ORDERS, StepDeriver::wouldReactTo));
 * }</pre>
 *
 * <p>A {@link Rebuild} makes two passes. The first gives the derivers every record of the topics
 * that they {@link #folds fold}. The second asks them, with their state complete, about the records
 * of the inputs that they {@link #resumes resume}.
 *
 * <p>In each pass the topics are merged by their records' timestamps. Only the records of one key
 * on one topic are sure to keep their order: clocks differ, so an effect can come before its cause.
 * Tombstones and corrupt records are passed over.
 */
public final class Derivation<D extends Deriver> {
  record Fold<D, V>(Topic<V> topic, BiConsumer<D, V> handler) {}

  record Resumed<D, V>(Topic<V> topic, BiPredicate<D, V> unanswered) {}

  /** Makes the deriver of each partition, in their order. */
  final Function<List<DerivedPartition>, List<D>> derivers;

  final List<Fold<D, ?>> folds = new ArrayList<>();
  final List<Resumed<D, ?>> resumed = new ArrayList<>();

  /** By table, what must be equal of a stored value and the derived one. */
  final Map<String, Function<byte[], ? extends @Nullable Object>> compared = new HashMap<>();

  private Derivation(Function<List<DerivedPartition>, List<D>> derivers) {
    this.derivers = derivers;
  }

  /** Each partition has its own deriver, which gets the records on that partition of each topic. */
  public static <D extends Deriver> Derivation<D> of(Function<DerivedPartition, D> deriver) {
    return new Derivation<>(partitions -> partitions.stream().map(deriver).toList());
  }

  /** One deriver gets every record and fills all partitions, for state that is keyed otherwise. */
  public static <D extends Deriver> Derivation<D> acrossPartitions(
      Function<List<DerivedPartition>, D> deriver) {
    return new Derivation<>(
        partitions -> {
          D only = deriver.apply(partitions);
          return partitions.stream().map(partition -> only).toList();
        });
  }

  /** Folds a topic into the state. It need not be one that the stage reads when it runs. */
  public <V> Derivation<D> folds(Topic<V> topic, BiConsumer<D, V> handler) {
    folds.add(new Fold<>(topic, handler));
    return this;
  }

  /**
   * Has the application go on reading an input at the first record that is still unanswered: one to
   * which a worker with the derived state would react. Later records are read again too, which must
   * change nothing. An input that is not named here is resumed at its end.
   *
   * @param unanswered writes nothing
   */
  public <V> Derivation<D> resumes(Topic<V> topic, BiPredicate<D, V> unanswered) {
    resumed.add(new Resumed<>(topic, unanswered));
    return this;
  }

  /**
   * Names what may differ between a live value and the derived one without harm, for {@link
   * Rebuild#compare}. Each such difference is listed in docs/stored.md.
   *
   * @param essence what must be equal. Null stands for a value that need not be there
   */
  public <V> Derivation<D> comparing(
      StoredType<V> table, Function<V, ? extends @Nullable Object> essence) {
    compared.put(table.name(), stored -> essence.apply(table.read(stored)));
    return this;
  }

  /** The same, for tables that may differ in any way. */
  public Derivation<D> ignoring(String... tables) {
    for (String table : tables) {
      compared.put(table, stored -> null);
    }
    return this;
  }
}
