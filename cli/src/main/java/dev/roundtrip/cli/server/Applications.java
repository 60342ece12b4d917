package dev.roundtrip.cli.server;

import dev.roundtrip.base.Settings;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.order.webhooks.Webhooks;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.qa.QaService;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.Rebuild;
import dev.roundtrip.runtime.kafka.RecordSurvey;
import dev.roundtrip.runtime.remote.HttpStep;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.shipping.ShippingService;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Everything in a deployment that keeps state, for a {@link Rebuild}. */
public final class Applications {
  private Applications() {}

  /** The services', and those of the added steps that the record names. It waits for Kafka. */
  public static List<Application> of(Kafka kafka) {
    RecordSurvey record = new RecordSurvey(kafka);
    List<Application> all = new ArrayList<>();
    all.add(OrderService.application(kafka));
    all.add(InventoryService.application(kafka));
    all.add(PaymentService.application(kafka));
    all.add(ShippingService.application(kafka));
    all.add(QaService.application(kafka));
    if (kafka.settings().isSet("webhooks.url") || record.wasWritten(Topics.ORDER_NOTICES)) {
      all.add(Webhooks.application(kafka));
    }
    Set<String> added = new TreeSet<>(record.addedSteps());
    added.addAll(kafka.settings().list("order.route"));
    added.addAll(HttpStep.namesIn(kafka.settings()));
    added.removeAll(Route.STANDARD.steps());
    added.forEach(name -> all.add(StepService.addedApplication(kafka, name)));
    return all;
  }

  /** Where their state is not what the record gives, in sentences. */
  public static List<String> differences(Settings settings, Path scratch) {
    Kafka kafka = new Kafka(settings);
    try {
      return Rebuild.compare(kafka, of(kafka), scratch, (stage, done, total) -> {}).stream()
          .map(Rebuild.Difference::sentence)
          .toList();
    } finally {
      kafka.finishedFormat().stopFollowing();
    }
  }
}
