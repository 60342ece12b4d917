package dev.roundtrip.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Terms;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProviderChangeTest {
  @Test
  void anOrderStaysWithTheProviderOfItsTime(@TempDir Path oldBooks, @TempDir Path newBooks) {
    try (Rig former = new Rig(oldBooks);
        Rig current = new Rig(newBooks);
        Host before = Host.listen(changing(former, current, Instant.now().plusSeconds(3600)), 0);
        Host after = Host.listen(changing(former, current, Instant.now().minusSeconds(3600)), 0)) {
      Step step = PaymentService.provider(before);
      Job older = Job.paying(step, "pm_card_refundFail").done();
      Job newer = Job.paying(PaymentService.provider(after), "pm_card_visa").done();

      assertThat(older.compensate()).isInstanceOf(Outcome.Undone.class);
      assertThat(former.ledger("refunds", older)).hasSize(1);
      assertThat(current.ledger("charges", older)).isEmpty();
      assertThat(current.ledger("charges", newer)).hasSize(1);

      former.advance("1m");
      Feed feed = step.feed().orElseThrow();
      Feed.Page first = feed.since("").toCompletableFuture().join();
      assertThat(first.orderIds()).containsExactly(older.orderId());
      assertThat(feed.since(first.cursor()).toCompletableFuture().join().orderIds()).isEmpty();

      former.faults("{'events': {'mode': 'down'}}");
      Job bought =
          Job.awaitingBuyer(
              PaymentService.provider(after), Terms.Capture.CHECKOUT, Duration.ofMinutes(30));
      current.pay(bought, "pm_card_visa");
      Feed.Page part = feed.since(first.cursor()).toCompletableFuture().join();
      assertThat(part.orderIds()).containsExactly(bought.orderId());
      assertThat(part.whole()).isFalse();
      assertThat(part.cursor()).endsWith(first.cursor().split("\n", 2)[1]);
    }
  }

  @Test
  void theFormerProviderNeverGetsTheCurrentOnesKey(@TempDir Path books) {
    try (Rig rig = new Rig(books);
        Host host =
            Host.listen(changing(rig, rig, Instant.EPOCH).without("payment.former.key"), 0)) {
      assertThatThrownBy(() -> PaymentService.provider(host))
          .hasMessageContainingAll("payment.former.*", "key is not set");
    }
  }

  private static Settings changing(Rig former, Rig current, Instant at) {
    return Rig.settings("payment", current.url())
        .with("payment.former.url", former.url())
        .with("payment.former.key", "sk_test_former")
        .with("payment.former.until", at.toString());
  }
}
