package dev.roundtrip.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExternalSortTest {
  @Test
  void manyRunsOnDiskReadBackInOrderAsOftenAsAsked() {
    List<Long> keys = new Random(1).longs(50_000, -1000, 1000).boxed().toList();
    try (ExternalSort sorted = new ExternalSort(300_000)) {
      keys.forEach(key -> sorted.add(key, Json.bytes(key)));

      for (int reading = 0; reading < 2; reading++) {
        List<Long> read = new ArrayList<>();
        sorted.as(Long.class).forEach(read::add);
        assertThat(read).isEqualTo(keys.stream().sorted().toList());
      }
    }
  }
}
