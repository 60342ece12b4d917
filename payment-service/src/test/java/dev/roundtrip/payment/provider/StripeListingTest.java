package dev.roundtrip.payment.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is listed after a gap, on a sandbox whose clock the test moves. */
class StripeListingTest {
  @Test
  void afterAGapThatOutlastsTheEventsAFailedRefundAndADisputeAreStillFound(@TempDir Path data) {
    try (Rig rig = new Rig(data);
        Host host = Host.listen(Rig.settings("payment", rig.url()), 0)) {
      Step step = StripePayments.from(host);
      Job failed = Job.paying(step, "pm_card_refundFail").done();
      Job refunded = Job.paying(step, "pm_card_visa").done();
      Job disputed = Job.paying(step, "pm_card_visa").done();
      failed.compensate();
      refunded.compensate();
      rig.play(disputed, "dispute", "");
      Instant lastRan = SteadyClock.now().plusSeconds(3600);
      assertThat(Contract.listed(step, lastRan).changes()).isEmpty();

      rig.advance("31d");

      assertThat(Contract.listed(step, lastRan).changes())
          .map(Listing.Change::orderId)
          .containsExactly(failed.orderId(), disputed.orderId());
    }
  }
}
