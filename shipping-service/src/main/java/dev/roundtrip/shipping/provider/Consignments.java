package dev.roundtrip.shipping.provider;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns an order into an EasyPost shipment, with the sender and the usual weight from settings. */
final class Consignments {
  private static final String FROM = "shipping.from";
  private static final String GRAMS = "shipping.parcel-grams";
  private static final String ANY_WAREHOUSE = "";
  private static final BigDecimal GRAMS_AN_OUNCE = new BigDecimal("28.349523125");
  private static final BigDecimal MM_AN_INCH = new BigDecimal("25.4");

  /** The option that prints a parcel's name on its label, by which a restore also knows it. */
  static final String PART_NAME = "print_custom_1";

  private static final List<String> ADDRESS_FIELDS =
      List.of("name", "line1", "line2", "city", "state", "postcode", "country", "phone");

  private final Map<String, Order.Address> senders = new HashMap<>();
  private final Order.@Nullable Parcel usualParcel;

  /**
   * @param complete whether the carrier is known to need a sender and a weight
   */
  Consignments(Settings settings, boolean complete) {
    for (String key : settings.under(FROM + ".").keySet()) {
      int dot = key.lastIndexOf('.');
      if (!ADDRESS_FIELDS.contains(key.substring(dot + 1))) {
        throw new BadInputException(
            "There is no setting named %s.%s. An address has: %s."
                .formatted(FROM, key, String.join(", ", ADDRESS_FIELDS)));
      }
      if (settings.isSet(FROM + "." + key)) {
        senders.put(
            key.substring(0, Math.max(dot, 0)),
            address(settings, FROM + "." + key.substring(0, dot + 1)));
      }
    }
    if (complete) {
      senders.put(ANY_WAREHOUSE, address(settings, FROM + "."));
    }
    usualParcel =
        complete || settings.isSet(GRAMS)
            ? new Order.Parcel(settings.count(GRAMS), null, null, null)
            : null;
  }

  private static Order.Address address(Settings settings, String prefix) {
    return new Order.Address(
        settings.text(prefix + "name"),
        settings.text(prefix + "line1"),
        settings.optional(prefix + "line2").orElse(null),
        settings.text(prefix + "city"),
        settings.optional(prefix + "state").orElse(null),
        settings.text(prefix + "postcode"),
        settings.text(prefix + "country"),
        settings.optional(prefix + "phone").orElse(null));
  }

  /** It names no service and no carrier account: with those, creating it would buy the label. */
  Map<String, Object> shipment(Work work, Order order) {
    Map<String, Object> shipment = new HashMap<>();
    shipment.put("reference", order.orderId());
    shipment.put("to_address", wire(requireNonNull(order.shippingAddress())));
    sender(order).ifPresent(sender -> shipment.put("from_address", wire(sender)));
    parcel(order).ifPresent(parcel -> shipment.put("parcel", wire(parcel)));
    if (order.declaresAllGoods()) {
      shipment.put("customs_info", CustomsForm.of(order, work.isReturn(), sender(order)));
    }
    if (work.isReturn()) {
      // EasyPost swaps the addresses itself.
      shipment.put("is_return", true);
    }
    work.part()
        .map(Listing::nameOf)
        .ifPresent(id -> shipment.put("options", Map.of(PART_NAME, id)));
    return shipment;
  }

  /** Whether it crosses a border with only some of its goods declared. No such form is signed. */
  boolean underDeclared(Order order) {
    String to = requireNonNull(order.shippingAddress()).country();
    return !order.shippingOrUsual().customs().isEmpty()
        && !order.declaresAllGoods()
        && sender(order).filter(from -> !from.country().equalsIgnoreCase(to)).isPresent();
  }

  /** The setting that would have filled a gap in this order's shipment. */
  Optional<String> missingSetting(Order order) {
    if (sender(order).isEmpty()) {
      return Optional.of(FROM);
    }
    return parcel(order).isEmpty() ? Optional.of(GRAMS) : Optional.empty();
  }

  private Optional<Order.Address> sender(Order order) {
    return Optional.ofNullable(senders.getOrDefault(order.warehouse(), senders.get(ANY_WAREHOUSE)));
  }

  private Optional<Order.Parcel> parcel(Order order) {
    if (order.parcel() != null) {
      return Optional.of(order.parcel());
    }
    // Carriers refuse a parcel that is lighter than its declared contents.
    long contents = CustomsForm.grams(order);
    return Optional.ofNullable(usualParcel)
        .map(usual -> new Order.Parcel(Math.max(usual.weightGrams(), contents), null, null, null));
  }

  private static Map<String, @Nullable Object> wire(Order.Address address) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    fields.put("name", address.name());
    fields.put("street1", address.line1());
    fields.put("street2", address.line2());
    fields.put("city", address.city());
    fields.put("state", address.state());
    fields.put("zip", address.postalCode());
    fields.put("country", address.country());
    fields.put("phone", address.phone());
    fields.put("company", address.company());
    fields.put("email", address.email());
    return fields;
  }

  private static Map<String, @Nullable Object> wire(Order.Parcel parcel) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    fields.put("weight", ounces(parcel.weightGrams()));
    fields.put("length", convert(parcel.lengthMm(), MM_AN_INCH));
    fields.put("width", convert(parcel.widthMm(), MM_AN_INCH));
    fields.put("height", convert(parcel.heightMm(), MM_AN_INCH));
    return fields;
  }

  static BigDecimal ounces(long grams) {
    return requireNonNull(convert(grams, GRAMS_AN_OUNCE));
  }

  /** Rounds up: a carrier surcharges a parcel that is more than was declared. */
  private static @Nullable BigDecimal convert(@Nullable Long metric, BigDecimal perUnit) {
    return metric == null ? null : BigDecimal.valueOf(metric).divide(perUnit, 1, RoundingMode.UP);
  }
}
