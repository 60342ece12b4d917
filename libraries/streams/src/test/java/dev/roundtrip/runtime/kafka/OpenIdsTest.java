package dev.roundtrip.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Topics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenIdsTest {
  private record Keeper(PartitionContext partition) implements Worker {}

  private final Random random = new Random(1);
  private final List<String> open = new ArrayList<>();
  private int lastId;

  @Test
  void eachNewWorkerFindsExactlyTheIdsThatTheLastLeftOpen(@TempDir Path state) {
    Stage<Keeper> stage =
        new Stage<>(TestTopology.KAFKA, "ids", Keeper::new)
            .keepsState()
            .reads(Topics.STEPS, (keeper, event) -> {});
    try (TestTopology service = new TestTopology(state, List.of(stage))) {
      for (int worker = 0; worker < 40; worker++) {
        Set<String> left = Set.copyOf(open);
        int percentAdded = worker % 4 < 2 ? 70 : 30;
        Set<String> found = service.ask(stage, keeper -> takeOver(keeper, percentAdded));
        assertThat(found).as("worker %d", worker).isEqualTo(left);
      }
    }
  }

  /** Returns what it found in the store, having opened and closed ids of its own. */
  private Set<String> takeOver(Keeper keeper, int percentAdded) {
    OpenIds ids = new OpenIds(keeper.partition());
    Set<String> found = Set.copyOf(ids.all());
    for (int move = 0; move < 400; move++) {
      if (open.isEmpty() || random.nextInt(100) < percentAdded) {
        open.add("order-" + ++lastId);
        ids.add(open.get(open.size() - 1));
      } else {
        ids.remove(open.remove(random.nextInt(open.size())));
      }
    }
    return found;
  }
}
