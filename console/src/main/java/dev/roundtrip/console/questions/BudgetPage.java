package dev.roundtrip.console.questions;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.QuestionSettings;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Money;
import dev.roundtrip.console.remote.Costs;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Versioned;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The daily budget, the model's price, exchange rates and the shop's own words. */
public record BudgetPage(QuestionSettings policy, String version, Allowance allowance) {
  public static final String PATH = "/console/budget";

  public static void addTo(Site site) {
    site.page(
        PATH,
        Access.EDIT,
        visit -> {
          Fetch<Allowance> allowance = visit.services().costs().allowance();
          Versioned<QuestionSettings> policy = visit.services().costs().policyToEdit().get();
          return visit.show(
              "budget", new BudgetPage(policy.value(), policy.version(), allowance.get()));
        });
    site.form(PATH, Access.EDIT, BudgetPage::save);
  }

  /** The commonest, and then every country's. */
  public static List<String> currencies() {
    Stream<String> all =
        Stream.of(Locale.getISOCountries())
            .flatMap(
                country ->
                    Stream.ofNullable(
                        Currency.getInstance(new Locale.Builder().setRegion(country).build())))
            .map(Currency::getCurrencyCode)
            .sorted();
    return Stream.concat(Stream.of("JPY", "USD", "EUR", "GBP"), all).distinct().toList();
  }

  public List<String> zones() {
    Stream<String> all =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.contains("/") && !id.matches("(Etc|SystemV)/.*"))
            .sorted();
    return Stream.concat(Stream.of(policy.zone().getId(), "Asia/Tokyo", "UTC"), all)
        .distinct()
        .toList();
  }

  /** The currency that the row for a new rate offers first. */
  public String unratedCurrency() {
    return currencies().stream()
        .filter(code -> !code.equals("USD") && !policy.rates().containsKey(code))
        .findFirst()
        .orElse("USD");
  }

  private static Reply save(Visit visit) {
    Input form = visit.input();
    Costs costs = visit.services().costs();
    ObjectNode changes = Json.MAPPER.createObjectNode();
    List.of("zone", "currency", "instructions", "fallback")
        .forEach(field -> changes.put(field, form.text(field)));
    QuestionSettings policy = costs.policy().get();
    Optional<Budget> converted = converted(form, policy.budget());
    changes.putPOJO("budget", converted.or(() -> typedBudget(form)).orElse(null));
    changes.putPOJO("prices", prices(form, policy));
    changes.putPOJO("rates", rates(form));
    costs.changePolicy(changes, form.raw("version"));
    return converted
        .map(
            budget ->
                visit.done(
                    "budget.converted", visit.words().cost(budget.amount(), budget.currency())))
        .orElseGet(() -> visit.done("budget.saved"));
  }

  private static Optional<Budget> typedBudget(Input form) {
    String currency =
        form.text(form.text("budgetCurrency").isEmpty() ? "currency" : "budgetCurrency");
    return form.number("amount", "budget.amount").map(amount -> new Budget(amount, currency));
  }

  /**
   * A budget that follows the reports into another currency keeps its worth, unless it is retyped.
   */
  private static Optional<Budget> converted(Input form, @Nullable Budget old) {
    Budget typed = typedBudget(form).orElse(null);
    if (old == null
        || typed == null
        || !form.text("budgetCurrency").isEmpty()
        || typed.currency().equals(old.currency())
        || typed.amount().compareTo(old.amount()) != 0) {
      return Optional.empty();
    }
    BigDecimal worth =
        old.amount()
            .multiply(rateOf(form, typed.currency()))
            .divide(
                rateOf(form, old.currency()),
                Money.major(0, typed.currency()).scale(),
                RoundingMode.HALF_UP);
    return Optional.of(new Budget(worth, typed.currency()));
  }

  private static BigDecimal rateOf(Input form, String currency) {
    return Optional.ofNullable(currency.equals("USD") ? BigDecimal.ONE : rates(form).get(currency))
        .filter(rate -> rate.signum() > 0)
        .orElseThrow(() -> PageException.invalid("budget.currency"));
  }

  /** Other models keep their prices. */
  private static List<Price> prices(Input form, QuestionSettings policy) {
    String model = form.raw("model");
    List<Price> prices = new ArrayList<>(policy.prices());
    prices.removeIf(price -> price.model().equals(model));
    Optional<BigDecimal> input = form.number("input", "prices");
    Optional<BigDecimal> output = form.number("output", "prices");
    if (input.isPresent() != output.isPresent()) {
      throw PageException.invalid("prices");
    }
    input.ifPresent(
        usual ->
            prices.add(
                new Price(
                    model,
                    form.text("priceCurrency"),
                    usual,
                    form.number("cachedInput", "prices").orElse(usual),
                    output.orElseThrow())));
    return prices;
  }

  private static Map<String, BigDecimal> rates(Input form) {
    Map<String, BigDecimal> rates = new TreeMap<>();
    for (String currency : form.all("rated")) {
      form.number("rate." + currency, "rates").ifPresent(rate -> rates.put(currency, rate));
    }
    form.number("newRate", "rates")
        .ifPresent(rate -> rates.put(form.text("newRateCurrency"), rate));
    return rates;
  }
}
