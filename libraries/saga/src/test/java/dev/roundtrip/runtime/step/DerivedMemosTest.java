package dev.roundtrip.runtime.step;

import static dev.roundtrip.runtime.kafka.TestTopology.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.runtime.step.rules.Forgotten;
import dev.roundtrip.runtime.step.rules.PartRuns;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A backup cuts memos later than events, and one partition may be further than another. */
class DerivedMemosTest {
  private final Stage<Deriving> stage =
      new Stage<>(TestTopology.KAFKA, "step", Deriving::new)
          .reads(Topics.ORDERS, (worker, event) -> {})
          .keepsState();
  private TestTopology service;

  @BeforeEach
  void start(@TempDir Path state) {
    service = new TestTopology(state, List.of(stage));
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void anAdoptionCountsOnlyIfTheEventsTellOfIt() {
    on(
        partition -> {
          RunStore store = new RunStore(partition);
          store.save(null, runs("told", Phase.STARTED, Map.of(Context.PAYMENT_ID, "pi_told")));
          store.save(null, runs("preparing", Phase.PREPARING, Map.of()));
          for (String orderId : List.of("told", "preparing", "unknown")) {
            Listing.Effect charge =
                Listing.Effect.payment(orderId, "pi_" + orderId, Listing.State.STANDS, 5000, "JPY");
            partition
                .memos(ForgottenEffects.FORGOTTEN_TABLE)
                .put(orderId, Forgotten.NONE.with(charge, START).adopting(charge));
          }

          ForgottenEffects.derive(partition, store);

          assertThat(
                  partition
                      .table(ForgottenEffects.FORGOTTEN_TABLE)
                      .entries()
                      .filter(order -> !order.getValue().forPerson().isEmpty())
                      .map(Map.Entry::getKey))
              .containsExactlyInAnyOrder("preparing", "unknown");
        });
  }

  @Test
  void aPartitionDeletesOnlyItsOwnMemosAndOnlyLongAfterItHasListed() {
    Instant older = START.minus(Duration.ofDays(1));
    on(
        partition -> {
          // Three partitions were listing, and now there are two.
          for (String key : List.of(START + "/0", older + "/1", START + "/2")) {
            partition.memos(ListingCursor.UNLISTED_MEMOS).put(key, true);
          }
          ListingCursor.derive(
              partition, partition.table(StepWorker.CURSOR_TABLE), Optional.of(START), 2);
          partition.cursor =
              new ListingCursor(
                  partition.live,
                  partition.table(StepWorker.CURSOR_TABLE),
                  new RunStore(partition));
          assertThat(partition.cursor.begin(START)).contains(older);
          partition.cursor.end(START);
          partition.cursor.advance(START.plusSeconds(60), false);
        });
    assertThat(memosWritten()).containsExactly("put " + older + "/0");

    on(partition -> partition.cursor.advance(START.plus(Duration.ofMinutes(11)), false));
    assertThat(memosWritten())
        .containsExactlyInAnyOrder(
            "delete " + older + "/0", "delete " + START + "/0", "delete " + START + "/2");
  }

  private List<String> memosWritten() {
    return service.publishedWithKeys(Topics.MEMOS).stream()
        .map(memo -> (memo.value == null ? "delete " : "put ") + memo.key.split("unlisted/", -1)[1])
        .toList();
  }

  private void on(Consumer<Deriving> action) {
    service.ask(
        stage,
        partition -> {
          action.accept(partition);
          return true;
        });
  }

  private static Runs runs(String orderId, Phase phase, Map<String, String> references) {
    Context context = TestTopology.CONTEXT.with(references);
    return new Runs(
        new Progress(orderId, phase, START, 0, "", Route.STANDARD, context, null, null, null, null),
        PartRuns.NONE);
  }

  /** Derives into a live partition's store. */
  private static final class Deriving implements Worker, DerivedPartition {
    private final PartitionContext live;
    private final Map<String, StateTable<?>> tables = new HashMap<>();
    private ListingCursor cursor;

    Deriving(PartitionContext live) {
      this.live = live;
    }

    @Override
    @SuppressWarnings("unchecked") // A name has one type.
    public <V> StateTable<V> table(StoredType<V> type) {
      return (StateTable<V>) tables.computeIfAbsent(type.name(), first -> live.table(type));
    }

    @Override
    public <V> StateTable<V> scratch(String name, Class<V> type) {
      return table(StoredType.of("scratch-" + name, type));
    }

    @Override
    public <V> StateTable<V> memos(StoredType<V> type) {
      return scratch(type.name(), type.type());
    }

    @Override
    public boolean owns(String key) {
      return true;
    }

    @Override
    public void warn(String sentence) {
      throw new AssertionError(sentence);
    }

    @Override
    public int number() {
      return live.number();
    }

    @Override
    public Instant now() {
      return live.now();
    }

    @Override
    public long offset() {
      return live.offset();
    }

    @Override
    public Upgrade upgrade() {
      return live.upgrade();
    }
  }
}
