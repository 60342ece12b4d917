package dev.roundtrip.shipping.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.provider.ProviderResponse;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Picks the cheapest of a shipment's rates that {@code shipping.services} allows. */
final class RateChoice {
  private final List<String> allowed;

  RateChoice(Settings settings) {
    this.allowed = settings.list("shipping.services");
  }

  Optional<String> rateId(JsonNode rates) {
    return rates
        .valueStream()
        .filter(this::allows)
        .min(Comparator.comparing(rate -> new BigDecimal(ProviderResponse.required(rate, "rate"))))
        .map(rate -> ProviderResponse.required(rate, "id"));
  }

  private boolean allows(JsonNode rate) {
    String carrier = rate.path("carrier").asText();
    String service = carrier + ":" + rate.path("service").asText();
    return allowed.isEmpty()
        || allowed.stream()
            .anyMatch(name -> name.equalsIgnoreCase(carrier) || name.equalsIgnoreCase(service));
  }
}
