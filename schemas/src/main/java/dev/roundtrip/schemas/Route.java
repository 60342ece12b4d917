package dev.roundtrip.schemas;

import java.util.List;
import java.util.Set;

/** The steps that an order passes through: inventory first, shipping last. */
public record Route(List<String> steps) {
  /** The order service signs its events with this name. It is on no route. */
  public static final String ORDER = "order";

  public static final String INVENTORY = "inventory";
  public static final String PAYMENT = "payment";
  public static final String SHIPPING = "shipping";
  public static final Route STANDARD = new Route(List.of(INVENTORY, PAYMENT, SHIPPING));

  public Route {
    steps = List.copyOf(steps);
    if (steps.indexOf(INVENTORY) != 0
        || steps.indexOf(SHIPPING) != steps.size() - 1
        || !steps.contains(PAYMENT)
        || steps.contains(ORDER)
        || Set.copyOf(steps).size() != steps.size()) {
      throw new IllegalArgumentException(
          "a route starts with inventory, includes payment, ends with shipping and names no step"
              + " twice; this one is "
              + String.join(", ", steps));
    }
  }

  /** Whether {@code second} comes straight after {@code first}. */
  public boolean leads(String first, String second) {
    int at = steps.indexOf(first);
    return at >= 0 && at + 1 < steps.size() && steps.get(at + 1).equals(second);
  }
}
