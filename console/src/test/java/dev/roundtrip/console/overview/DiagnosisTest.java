package dev.roundtrip.console.overview;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.orders.OrderHistory;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.words.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  private final Instant now = Instant.now();
  private static final StepStatus WELL =
      new StepStatus("payment", false, false, null, 0, 0, 0, null, null, null, Map.of(), 0);

  private List<OrderOverview.Waiting> waiting = List.of();
  private Map<OrderStatus, Long> ended = Map.of();
  private List<Backlog> backlogs = List.of();
  private long notPaid;
  private boolean unpriced;
  private long errorsInAHundred;

  @Test
  void aBusyShopWithAFewFailuresIsWell() {
    waiting = List.of(paymentWaitingFor(1));
    ended = Map.of(OrderStatus.FAILED, 30L, OrderStatus.COMPLETED, 500L);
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
    ended = Map.of(OrderStatus.FAILED, 30L, OrderStatus.COMPLETED, 2L);
    assertThat(headlines()).containsExactly("Most orders are failing");
  }

  @Test
  void abandonedCheckoutsAreNoFailure() {
    ended = Map.of(OrderStatus.FAILED, 30L, OrderStatus.COMPLETED, 2L);
    notPaid = 25;
    assertThat(headlines()).isEmpty();
  }

  @Test
  void namesAServiceThatIsBehindAndAModelThatFails() {
    backlogs = List.of(new Backlog("inventory", true, 3, now.minusSeconds(60)));
    errorsInAHundred = 40;
    assertThat(headlines())
        .containsExactly("The inventory service has fallen behind", "The AI is failing to answer");
  }

  @Test
  void aModelWithoutAPriceIsNoSpentBudget() {
    unpriced = true;

    assertThat(headlines()).containsExactly("The AI’s model has no price in the budget’s currency");
  }

  private OrderOverview.Waiting paymentWaitingFor(int seconds) {
    return new OrderOverview.Waiting(
        "payment", StepStanding.WORKING, 4, now.minusSeconds(seconds), Map.of());
  }

  private List<String> headlines() {
    OverviewPage page =
        new OverviewPage(
            answered(
                new OrderOverview(
                    Map.of(), waiting, null, null, Map.of(), Map.of(), Map.of(), 0, List.of(), 0,
                    Map.of(), Map.of(), Map.of(), Map.of())),
            answered(
                new OrderHistory(
                    List.of(new OrderHistory.Minute(now.minusSeconds(60), ended, notPaid)))),
            1,
            answered(new StockTotals(List.of())),
            Map.of("payment", answered(WELL)),
            answered(
                new Usage(
                    100,
                    100 - errorsInAHundred,
                    0,
                    0,
                    0,
                    errorsInAHundred,
                    100,
                    new Usage.Tokens(0, 0, 0),
                    new Usage.Cost("JPY", null, null, 0, false))),
            answered(new Allowance(null, "JPY", BigDecimal.ZERO, unpriced, unpriced)),
            Optional.empty(),
            backlogs);
    return new Diagnosis(page, new Words("en", ZoneId.of("UTC")), now)
        .alerts().stream().map(Diagnosis.Alert::headline).toList();
  }

  private static <T> Fetch<T> answered(T value) {
    return new Fetch<>(completedFuture(value));
  }
}
