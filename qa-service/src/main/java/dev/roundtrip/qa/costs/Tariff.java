package dev.roundtrip.qa.costs;

import dev.roundtrip.api.questions.Price;
import dev.roundtrip.qa.answers.TokenCount;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A model's price and the exchange rates, as they stood at one time.
 *
 * @param rates units of each currency for one US dollar
 */
public record Tariff(String model, @Nullable Price price, Map<String, BigDecimal> rates) {
  public static final String DOLLAR = "USD";

  private static final BigDecimal CACHE_WRITE_FACTOR = new BigDecimal("1.25");

  public Tariff {
    rates = Collections.unmodifiableMap(new TreeMap<>(rates));
  }

  /** Empty without a price, or without a rate between its currency and this one. */
  public Optional<BigDecimal> costOf(TokenCount tokens, String currency) {
    if (price == null) {
      return Optional.empty();
    }
    BigDecimal cost = costAt(price, tokens);
    if (price.currency().equals(currency)) {
      return Optional.of(cost);
    }
    return rateOf(price.currency())
        .flatMap(
            from ->
                rateOf(currency).map(to -> cost.multiply(to).divide(from, MathContext.DECIMAL128)));
  }

  /** The tariff of input that the provider writes to its cache, for which it charges more. */
  public Tariff ofCacheWrites() {
    return price == null
        ? this
        : new Tariff(
            model,
            new Price(
                price.model(),
                price.currency(),
                price.input().multiply(CACHE_WRITE_FACTOR),
                price.cachedInput(),
                price.output()),
            rates);
  }

  public boolean pricedIn(String currency) {
    return costOf(TokenCount.NONE, currency).isPresent();
  }

  private static BigDecimal costAt(Price price, TokenCount tokens) {
    return price
        .input()
        .multiply(BigDecimal.valueOf(tokens.input() - tokens.cachedInput()))
        .add(price.cachedInput().multiply(BigDecimal.valueOf(tokens.cachedInput())))
        .add(price.output().multiply(BigDecimal.valueOf(tokens.output())))
        .movePointLeft(6);
  }

  private Optional<BigDecimal> rateOf(String currency) {
    return Optional.ofNullable(currency.equals(DOLLAR) ? BigDecimal.ONE : rates.get(currency));
  }
}
