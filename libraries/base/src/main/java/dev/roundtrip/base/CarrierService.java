package dev.roundtrip.base;

/**
 * A choice of {@code CARRIER} or {@code CARRIER:SERVICE}, in any letter case.
 *
 * @param service empty for all the carrier's
 */
public record CarrierService(String carrier, String service) {
  public static CarrierService parse(String choice) {
    String[] names = choice.split(":", 2);
    return new CarrierService(names[0].strip(), names.length == 1 ? "" : names[1].strip());
  }

  /** EasyPost's own accounts with UPS and FedEx are named UPSDAP and FedExDefault. */
  public boolean isCarrier(String account) {
    return carrier.equalsIgnoreCase(account)
        || carrier.equalsIgnoreCase(account.replaceFirst("(DAP|Default)$", ""));
  }

  public boolean matches(String account, String offered) {
    return isCarrier(account) && (service.isEmpty() || service.equalsIgnoreCase(offered));
  }

  @Override
  public String toString() {
    return service.isEmpty() ? carrier : carrier + ':' + service;
  }
}
