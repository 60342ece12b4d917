package dev.roundtrip.cli.server;

import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.Rebuild;
import dev.roundtrip.shipping.ShippingService;
import dev.roundtrip.topics.Kafka;
import java.util.ArrayList;
import java.util.List;

/** Everything in a deployment that keeps state, for a {@link Rebuild}. */
public final class Applications {
  private Applications() {}

  /** The services', and those of the added steps that the record names. It waits for Kafka. */
  public static List<Application> of(Kafka kafka) {
    List<Application> all = new ArrayList<>();
    all.add(PaymentService.application(kafka));
    all.add(ShippingService.application(kafka));
    return all;
  }
}
