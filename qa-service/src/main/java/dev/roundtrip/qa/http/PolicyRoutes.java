package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionSettings;
import dev.roundtrip.api.questions.SettingsChange;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The budget, prices, exchange rates and the shop's own words. */
public record PolicyRoutes(Catalog catalog, CatalogTopic changes, Supplier<Allowance> allowance) {

  public void addTo(Routes routes) {
    routes.add(QuestionApi.SETTINGS, Access.REVIEW, request -> Versions.reply(view()).now());
    routes.add(QuestionApi.CHANGE_SETTINGS, Access.EDIT, this::change);
    routes.add(QuestionApi.BUDGET, Access.REVIEW, request -> Reply.ok(allowance.get()).now());
  }

  private QuestionSettings view() {
    Policy policy = catalog.policy();
    return new QuestionSettings(
        catalog.tariff().model(),
        policy.zone(),
        policy.currency(),
        policy.instructions(),
        policy.fallback(),
        policy.budget(),
        policy.prices(),
        policy.rates());
  }

  private CompletionStage<Reply> change(Request request) {
    SettingsChange body = request.body(SettingsChange.class);
    if ("".equals(body.fallback())) {
      throw Problem.invalid("fallback", "must not be empty");
    }
    boolean removesBudget = request.removes("budget");
    return Versions.checked(
            request,
            changes,
            "policy",
            () -> Optional.of(view()),
            () ->
                changes.changePolicy(
                    old -> enforceable(changed(old, body, removesBudget)), request.caller().name()))
        .thenApply(done -> Versions.reply(view()));
  }

  private static Policy changed(Policy old, SettingsChange given, boolean removesBudget) {
    return new Policy(
        given.zone() == null ? old.zone() : Values.zone("zone", given.zone()),
        given.currency() == null ? old.currency() : Values.currency("currency", given.currency()),
        requireNonNullElse(given.instructions(), old.instructions()),
        requireNonNullElse(given.fallback(), old.fallback()),
        given.budget() != null ? budget(given.budget()) : removesBudget ? null : old.budget(),
        given.prices() == null ? old.prices() : prices(given.prices()),
        given.rates() == null ? old.rates() : rates(given.rates()));
  }

  private Policy enforceable(Policy policy) {
    Budget budget = policy.budget();
    Tariff tariff = policy.tariffOf(catalog.tariff().model());
    if (budget != null && !tariff.pricedIn(budget.currency())) {
      throw Problem.invalid(
          "budget",
          tariff.price() == null
              ? "cannot be kept without a price for the model " + tariff.model()
              : "cannot be kept without exchange rates from %s to %s"
                  .formatted(tariff.price().currency(), budget.currency()));
    }
    return policy;
  }

  private static Budget budget(Budget budget) {
    return new Budget(
        Values.amount("budget.amount", budget.amount()),
        Values.currency("budget.currency", budget.currency()));
  }

  private static List<Price> prices(List<SettingsChange.NewPrice> given) {
    Map<String, Price> prices = new LinkedHashMap<>();
    for (SettingsChange.NewPrice item : given) {
      String path = "prices[" + prices.size() + "].";
      BigDecimal input = Values.amount(path + "input", item.input());
      Price price =
          new Price(
              item.model(),
              Values.currency(path + "currency", item.currency()),
              input,
              item.cachedInput() != null
                  ? Values.amount(path + "cachedInput", item.cachedInput())
                  : input,
              Values.amount(path + "output", item.output()));
      if (prices.put(price.model(), price) != null) {
        throw Problem.invalid(path + "model", "has a price already");
      }
    }
    return List.copyOf(prices.values());
  }

  private static Map<String, BigDecimal> rates(Map<String, BigDecimal> all) {
    Map<String, BigDecimal> rates = new TreeMap<>();
    for (Map.Entry<String, BigDecimal> given : all.entrySet()) {
      String currency = Values.currency("each name in rates", given.getKey());
      BigDecimal rate = Values.amount("rates." + currency, given.getValue());
      if (rate.signum() == 0
          || (currency.equals(Tariff.DOLLAR) && rate.compareTo(BigDecimal.ONE) != 0)) {
        throw Problem.invalid("rates." + currency, "must be what one US dollar buys");
      }
      rates.put(currency, rate);
    }
    return rates;
  }
}
