package dev.roundtrip.qa.http;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.qa.catalog.Allowance;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.Price;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The budget, prices, exchange rates and the shop's own words. */
public record PolicyRoutes(Catalog catalog, CatalogTopic changes, Supplier<Allowance> allowance) {
  private static final int MAX_TEXT_LENGTH = 10_000;
  private static final int MAX_PRICES = 100;

  private record View(String model, @JsonUnwrapped Policy policy) {}

  public void addTo(Routes routes) {
    routes.add(GET, "/questions/settings", Access.REVIEW, request -> view().now());
    routes.add(POST, "/questions/settings", Access.EDIT, this::change);
    routes.add(GET, "/questions/budget", Access.REVIEW, request -> Reply.ok(allowance.get()).now());
  }

  private Reply view() {
    return Reply.ok(new View(catalog.tariff().model(), catalog.policy()));
  }

  private CompletionStage<Reply> change(Request request) {
    Fields fields =
        request.fields("zone", "currency", "instructions", "fallback", "budget", "prices", "rates");
    return changes
        .changePolicy(old -> enforceable(changed(old, fields)), request.caller().name())
        .thenApply(done -> view());
  }

  private static Policy changed(Policy old, Fields fields) {
    return new Policy(
        fields.has("zone") ? Values.zone("zone", fields.id("zone")) : old.zone(),
        fields.has("currency")
            ? Values.currency("currency", fields.id("currency"))
            : old.currency(),
        fields.has("instructions")
            ? requireNonNullElse(fields.optionalText("instructions", MAX_TEXT_LENGTH), "")
            : old.instructions(),
        fields.has("fallback") ? fields.text("fallback", MAX_TEXT_LENGTH) : old.fallback(),
        fields.has("budget")
            ? budget(fields.object("budget", "amount", "currency"))
            : fields.isNull("budget") ? null : old.budget(),
        fields.has("prices") ? prices(fields) : old.prices(),
        fields.has("rates") ? rates(fields) : old.rates());
  }

  private Policy enforceable(Policy policy) {
    Policy.Budget budget = policy.budget();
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

  private static Policy.Budget budget(Fields budget) {
    return new Policy.Budget(
        Values.amount("budget.amount", budget.value("amount")),
        Values.currency("budget.currency", budget.id("currency")));
  }

  private static List<Price> prices(Fields fields) {
    Map<String, Price> prices = new LinkedHashMap<>();
    for (Fields item :
        fields.objects(
            "prices", 0, MAX_PRICES, "model", "currency", "input", "cachedInput", "output")) {
      String path = "prices[" + prices.size() + "].";
      BigDecimal input = Values.amount(path + "input", item.value("input"));
      Price price =
          new Price(
              item.id("model"),
              Values.currency(path + "currency", item.id("currency")),
              input,
              item.has("cachedInput")
                  ? Values.amount(path + "cachedInput", item.value("cachedInput"))
                  : input,
              Values.amount(path + "output", item.value("output")));
      if (prices.put(price.model(), price) != null) {
        throw item.invalid("model", "has a price already");
      }
    }
    return List.copyOf(prices.values());
  }

  private static Map<String, BigDecimal> rates(Fields fields) {
    if (!fields.value("rates").isObject()) {
      throw fields.invalid("rates", "must be an object such as {\"JPY\": 150}");
    }
    Map<String, BigDecimal> rates = new TreeMap<>();
    for (Map.Entry<String, JsonNode> given : fields.value("rates").properties()) {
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
