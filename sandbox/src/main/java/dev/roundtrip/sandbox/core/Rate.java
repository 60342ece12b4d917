package dev.roundtrip.sandbox.core;

import dev.roundtrip.base.CarrierService;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The services on offer. The cheapest is neither first, nor first when compared as text. */
public enum Rate {
  EXPRESS("Sandbox", "Express", "31.25"),
  GROUND("Sandbox", "Ground", "7.40"),
  PRIORITY("Sandbox", "Priority", "10.15"),
  UPS_SELECT("UPSDAP", "3DaySelect", "12.80"),
  USPS_GROUND("USPS", "GroundAdvantage", "13.05"),
  USPS_PRIORITY("USPS", "Priority", "14.60");

  private final String carrier;
  private final String service;
  private final String dollars;

  Rate(String carrier, String service, String dollars) {
    this.carrier = carrier;
    this.service = service;
    this.dollars = dollars;
  }

  /** The cheapest of a {@code CARRIER} or {@code CARRIER:SERVICE}. */
  public static Optional<Rate> cheapest(String choice) {
    CarrierService wanted = CarrierService.parse(choice);
    return Stream.of(values())
        .filter(rate -> wanted.matches(rate.carrier, rate.service))
        .min(Comparator.comparing(rate -> new BigDecimal(rate.dollars)));
  }

  public String carrier() {
    return carrier;
  }

  public String service() {
    return service;
  }

  public String dollars() {
    return dollars;
  }

  /** As an order names it. */
  public String spelling() {
    return carrier + ':' + service;
  }
}
