package dev.roundtrip.shipping.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is listed after a gap, on a sandbox whose clock the test moves. */
class EasyPostListingTest {
  @Test
  void aPageOfOldLabelsVoidsIsListedThoughHalfOfAllReadsFail(@TempDir Path data) {
    try (Rig rig = new Rig(data);
        Host host = Host.listen(Rig.settings("shipping", rig.url()), 0)) {
      Step step = EasyPostShipping.from(host);
      List<Job> labels =
          Stream.generate(() -> Job.shipping(step, "94105").done()).limit(20).toList();
      Instant lastRan = SteadyClock.now().plusSeconds(3600);
      rig.advance("2h");
      labels.forEach(Job::compensate);
      rig.faults("{\"lookup\": {\"mode\": \"down\", \"rate\": 0.5}}");

      Listing.Page all =
          await()
              .atMost(Duration.ofMinutes(1))
              .pollInterval(Duration.ofMillis(1))
              .ignoreException(CompletionException.class)
              .until(() -> Contract.listed(step, lastRan), Objects::nonNull);

      assertThat(all.effects()).isEmpty();
      assertThat(all.changes())
          .map(Listing.Change::orderId)
          .containsExactlyInAnyOrderElementsOf(labels.stream().map(Job::orderId).toList());
    }
  }
}
