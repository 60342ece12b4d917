package dev.roundtrip.order.rules;

import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import org.jspecify.annotations.Nullable;

/**
 * One parcel under one label. Its size and service are kept to buy the label again.
 *
 * @param content a hash of the request, to know its repeat. Empty if nobody asked for the parcel
 * @param goods with any that a cancellation is waiting to take out
 */
public record Parcel(
    Part part,
    String content,
    Goods goods,
    Order.@Nullable Parcel size,
    @Nullable String service,
    LabelState label) {

  Parcel with(LabelState other) {
    return new Parcel(part, content, goods, size, service, other);
  }

  Parcel without(Goods cancelled) {
    return new Parcel(part, content, goods.minus(cancelled), size, service, label);
  }
}
