package dev.roundtrip.qa.costs;

import dev.roundtrip.api.questions.Usage;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** Adds up tallies, each at the tariff of its own time. Money is rounded once, at the end. */
public final class Bill {
  private final Map<Tariff, UsageCounts> tallies = new HashMap<>(2);
  private UsageCounts total = UsageCounts.NONE;

  public void add(Tariff tariff, UsageCounts tally) {
    tallies.merge(tariff, tally, UsageCounts::plus);
    total = total.plus(tally);
  }

  public long meteredCalls() {
    return total.calls() - total.unmeteredCalls();
  }

  /** Those in flight, and those whose tokens were never reported. */
  public long unmeteredCalls() {
    return total.unmeteredCalls();
  }

  /** Today's rates serve only for what was spent while the currency had none. */
  public Usage in(String currency, Map<String, BigDecimal> todaysRates) {
    BigDecimal amount = BigDecimal.ZERO;
    BigDecimal saving = BigDecimal.ZERO;
    long unpricedCalls = 0;
    boolean anyPriced = false;
    boolean atTodaysRate = false;
    for (Map.Entry<Tariff, UsageCounts> entry : tallies.entrySet()) {
      Tariff then = entry.getKey();
      UsageCounts tally = entry.getValue();
      Tariff tariff =
          then.pricedIn(currency) ? then : new Tariff(then.model(), then.price(), todaysRates);
      if (tariff.pricedIn(currency)) {
        amount = amount.add(tariff.costOf(tally.used(), currency).orElseThrow());
        saving = saving.add(tariff.costOf(tally.saved(), currency).orElseThrow());
        unpricedCalls += tally.unmeteredCalls();
        atTodaysRate |= !tariff.equals(then);
        anyPriced = true;
      } else {
        unpricedCalls += tally.calls();
      }
    }
    boolean known =
        total.calls() > 0 ? unpricedCalls < total.calls() : anyPriced || tallies.isEmpty();
    return new Usage(
        total.questions(),
        total.model(),
        total.shared(),
        total.cache(),
        total.fallback(),
        total.errors(),
        total.calls(),
        new Usage.Tokens(total.used().input(), total.used().cachedInput(), total.used().output()),
        new Usage.Cost(
            currency, known ? amount : null, known ? saving : null, unpricedCalls, atTodaysRate));
  }
}
