package dev.roundtrip.system;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.shipping.ShippingService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A shop in this JVM whose broker and payment service can be stopped and started. Each keeps its
 * disk and its port.
 */
final class RestartableShop implements AutoCloseable {
  private final Path folder = Folders.next();
  private final int brokerPort = EmbeddedBroker.freePort(0);
  private final Settings settings;
  private final Host host;
  private final Sandbox sandbox;
  private EmbeddedBroker broker;
  private Host paymentHost;
  private int paymentPort;

  /** Starts everything but the payment service. */
  RestartableShop(Map<String, String> given) throws IOException {
    settings =
        Settings.of(given)
            .with("topics.partitions", "1")
            .with("state.dir", folder.resolve("state").toString())
            .with("kafka.bootstrap.servers", "127.0.0.1:" + brokerPort);
    startBroker();
    host = Host.listen(settings, 0);
    sandbox = Sandbox.open(host, folder.resolve("sandbox"));
    run(
        host,
        sandbox,
        new OrderService(host),
        new InventoryService(host),
        ShippingService.on(host, sandbox.shipping()));
  }

  /** Every route but the payment service's. */
  Shop shop() {
    return new Shop("http://127.0.0.1:" + host.port());
  }

  /** Starts the payment service, or restarts it, and returns its routes. */
  Shop startPayment(String deadline) {
    return startPayment(deadline, settings.text("payment.overdue"));
  }

  Shop startPayment(String deadline, String overdue) {
    stopPayment();
    paymentHost =
        Host.listen(
            settings.with("payment.deadline", deadline).with("payment.overdue", overdue),
            paymentPort);
    paymentPort = paymentHost.port();
    run(paymentHost, PaymentService.on(paymentHost, sandbox.payments()));
    return new Shop("http://127.0.0.1:" + paymentPort);
  }

  void stopPayment() {
    if (paymentHost != null) {
      paymentHost.close();
      paymentHost = null;
    }
  }

  void startBroker() throws IOException {
    broker = EmbeddedBroker.start(folder.resolve("kafka"), brokerPort);
  }

  void stopBroker() {
    broker.close();
  }

  private static void run(Host on, Service... services) {
    on.run(List.of(services));
    Shop.eventually().until(on::notReady, Map::isEmpty);
  }

  @Override
  public void close() {
    stopPayment();
    host.close();
    stopBroker();
  }
}
