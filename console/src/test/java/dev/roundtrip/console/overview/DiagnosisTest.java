package dev.roundtrip.console.overview;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.console.remote.Costs;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Inventory;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.remote.ProviderStep;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Standing;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  private final Instant now = Instant.now();
  private static final ProviderStep.Health WELL =
      new ProviderStep.Health(false, false, null, 0, 0, 0, null, null);

  private List<Orders.Waiting> waiting = List.of();
  private Map<String, Long> ended = Map.of();
  private List<Backlog> backlogs = List.of();
  private long errorsInAHundred;

  @Test
  void aBusyShopWithAFewFailuresIsWell() {
    waiting = List.of(paymentWaitingFor(1));
    ended = Map.of("FAILED", 30L, "COMPLETED", 500L);
    backlogs = List.of(new Backlog("order", true, 900, now));
    errorsInAHundred = 2;
    assertThat(headlines()).isEmpty();
  }

  @Test
  void aHangShowsBeforeAnyCallHasTimedOut() {
    waiting = List.of(paymentWaitingFor(6));
    assertThat(headlines()).containsExactly("Payment is slow");
  }

  @Test
  void aProviderThatPromptlyRefusesEverythingIsNoticed() {
    ended = Map.of("FAILED", 30L, "COMPLETED", 2L);
    assertThat(headlines()).containsExactly("Most orders are failing");
  }

  @Test
  void namesAServiceThatIsBehindAndAModelThatFails() {
    backlogs = List.of(new Backlog("inventory", true, 3, now.minusSeconds(60)));
    errorsInAHundred = 40;
    assertThat(headlines())
        .containsExactly("The inventory service has fallen behind", "The AI is failing to answer");
  }

  private Orders.Waiting paymentWaitingFor(int seconds) {
    return new Orders.Waiting("payment", Standing.WORKING, 4, now.minusSeconds(seconds), Map.of());
  }

  private List<String> headlines() {
    OverviewPage page =
        new OverviewPage(
            answered(
                new Orders.Glance(
                    Map.of(), waiting, null, null, Map.of(), Map.of(), Map.of(), 0, List.of())),
            answered(new Orders.History(List.of(new Orders.Minute(now.minusSeconds(60), ended)))),
            1,
            answered(new Inventory.Totals(List.of())),
            Map.of("payment", answered(WELL)),
            answered(
                new Costs.Usage(
                    100,
                    0,
                    0,
                    0,
                    errorsInAHundred,
                    100,
                    new Costs.Cost("JPY", null, null, 0, false),
                    null)),
            answered(new Costs.Allowance(null, "JPY", BigDecimal.ZERO, false, false)),
            Optional.empty(),
            backlogs);
    return new Diagnosis(page, new Words("en", ZoneId.of("UTC")), now)
        .alerts().stream().map(Diagnosis.Alert::headline).toList();
  }

  private static <T> Fetch<T> answered(T value) {
    return new Fetch<>(completedFuture(value));
  }
}
