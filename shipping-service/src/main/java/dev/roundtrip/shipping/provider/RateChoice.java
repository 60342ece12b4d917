package dev.roundtrip.shipping.provider;

import static dev.roundtrip.shipping.provider.EasyPostErrors.refused;
import static dev.roundtrip.shipping.provider.EasyPostErrors.waiting;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.CarrierService;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Order;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Picks the cheapest of a shipment's rates that the order's own choice allows, or else {@code
 * shipping.services}.
 */
final class RateChoice {
  private static final Logger LOG = LoggerFactory.getLogger(RateChoice.class);
  private static final String CURRENCY = "shipping.currency";
  private static final int SHIPMENTS_A_WARNING = 1000;

  private final List<CarrierService> allowed;
  private final Optional<String> currency;
  private final Set<CarrierService> neverMatched = ConcurrentHashMap.newKeySet();
  private final AtomicLong shipmentsRated = new AtomicLong();

  RateChoice(Settings settings) {
    this.allowed = settings.list("shipping.services").stream().map(CarrierService::parse).toList();
    this.currency = settings.optional(CURRENCY);
    if (!currency.orElse("USD").matches("[A-Z]{3}")) {
      throw settings.invalid(CURRENCY, "a currency's code, such as USD");
    }
    neverMatched.addAll(allowed);
  }

  Optional<String> rateId(JsonNode shipment, Order order) {
    List<JsonNode> rates = shipment.path("rates").valueStream().toList();
    noteMatches(rates);
    List<CarrierService> wanted = wantedBy(order);
    return inOneCurrency(rates.stream().filter(rate -> allows(wanted, rate)).toList()).stream()
        .min(Comparator.comparing(rate -> new BigDecimal(ProviderResponse.required(rate, "rate"))))
        .map(rate -> ProviderResponse.required(rate, "id"));
  }

  /** What it means that a shipment has no rate to pick. */
  Outcome whyNone(JsonNode shipment, Order order) {
    List<String> messages =
        shipment
            .path("messages")
            .valueStream()
            .filter(message -> concerns(wantedBy(order), message))
            .map(message -> message.path("message").toString())
            .toList();
    if (!messages.isEmpty()) {
      return EasyPostErrors.ofRating(messages);
    }
    if (shipment.path("rates").isEmpty()) {
      // An account without carriers answers like this too.
      return waiting("no_rates");
    }
    if (order.shippingOrUsual().service() != null) {
      return refused("service_not_offered");
    }
    // A misspelt service must not fail paid orders.
    return neverMatched.isEmpty()
        ? refused("no_allowed_rate")
        : waiting("shipping.services_unmatched");
  }

  /** There is no exchange rate to compare by, so the shop has to say which currency counts. */
  private List<JsonNode> inOneCurrency(List<JsonNode> rates) {
    if (rates.stream().map(RateChoice::currencyOf).distinct().count() <= 1) {
      return rates;
    }
    String wanted = currency.orElseThrow(() -> Trouble.shopsFault(CURRENCY + "_not_set"));
    List<JsonNode> comparable =
        rates.stream().filter(rate -> currencyOf(rate).equalsIgnoreCase(wanted)).toList();
    if (comparable.isEmpty()) {
      throw Trouble.shopsFault(CURRENCY + "_unmatched");
    }
    return comparable;
  }

  private void noteMatches(List<JsonNode> rates) {
    neverMatched.removeIf(entry -> rates.stream().anyMatch(rate -> matches(entry, rate)));
    if (!neverMatched.isEmpty()
        && !rates.isEmpty()
        && shipmentsRated.getAndIncrement() % SHIPMENTS_A_WARNING == 0) {
      LOG.warn(
          "No rate has matched {} in shipping.services so far. The latest shipment was offered {}.",
          neverMatched,
          rates.stream()
              .map(rate -> rate.path("carrier").asText() + ':' + rate.path("service").asText())
              .toList());
    }
  }

  private List<CarrierService> wantedBy(Order order) {
    String chosen = order.shippingOrUsual().service();
    return chosen == null ? allowed : List.of(CarrierService.parse(chosen));
  }

  private static boolean allows(List<CarrierService> wanted, JsonNode rate) {
    return wanted.isEmpty() || wanted.stream().anyMatch(entry -> matches(entry, rate));
  }

  private static boolean concerns(List<CarrierService> wanted, JsonNode message) {
    return wanted.isEmpty()
        || !message.hasNonNull("carrier")
        || wanted.stream().anyMatch(entry -> entry.isCarrier(message.path("carrier").asText()));
  }

  private static boolean matches(CarrierService entry, JsonNode rate) {
    return entry.matches(rate.path("carrier").asText(), rate.path("service").asText());
  }

  private static String currencyOf(JsonNode rate) {
    return rate.path("currency").asText();
  }
}
