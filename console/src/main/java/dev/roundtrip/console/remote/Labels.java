package dev.roundtrip.console.remote;

import dev.roundtrip.api.shipping.ShippingApi;
import dev.roundtrip.base.LabelFormat;

/** The shipping service's labels. */
public final class Labels {
  private final Remote remote;

  Labels(Remote remote) {
    this.remote = remote;
  }

  public byte[] file(String orderId, String parcelId, LabelFormat format) {
    return remote
        .fetch(
            ShippingApi.LABEL.of(orderId, parcelId).where(ShippingApi.FORMAT, format.extension()))
        .get();
  }
}
