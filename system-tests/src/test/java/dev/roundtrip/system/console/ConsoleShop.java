package dev.roundtrip.system.console;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/**
 * A shop with tokens, and a step of its own in a server of its own. The console's tests share it.
 */
final class ConsoleShop {
  static final String OPERATOR = "operator-token";
  static final String EDITOR = "editor-token";
  static final String AUDITOR = "auditor-token";
  static final String SUPPORT = "support-token";
  static final String WAREHOUSE = "warehouse-token";
  static final String STOREFRONT = "storefront-token";

  /** Of an origin whose pages may ask questions. */
  static final int PRODUCT_PAGES_PORT = EmbeddedBroker.freePort(0);

  /** What the services and any console have in common. */
  static final Settings SETTINGS =
      Settings.of(
              Map.of(
                  "auth.operator",
                  "on-call:" + OPERATOR,
                  "auth.editor",
                  "editor:" + EDITOR,
                  "auth.auditor",
                  AUDITOR,
                  "auth.support",
                  "desk:" + SUPPORT,
                  "auth.storefront",
                  STOREFRONT,
                  "console.timeout",
                  "60s",
                  "payment.timeout",
                  "1s",
                  "payment.deadline",
                  "10m",
                  "qa.ttl",
                  "10m",
                  "topics.partitions",
                  "1"))
          .with("console.refresh", "700ms")
          .with("auth.warehouse", "packer:" + WAREHOUSE);

  static final Dev DEV = start();
  static final Shop SHOP = new Shop(DEV.url()).with("Authorization", "Bearer " + OPERATOR);

  private ConsoleShop() {}

  private static Dev start() {
    int kafkaPort = EmbeddedBroker.freePort(0);
    Host own =
        Host.listen(
            SETTINGS
                .with("kafka.bootstrap.servers", "127.0.0.1:" + kafkaPort)
                .with("state.dir", Folders.next().toString()),
            0);
    Settings settings =
        SETTINGS
            .with("qa.origins", "http://127.0.0.1:" + PRODUCT_PAGES_PORT)
            .with("order.route", "inventory,gift-wrap,payment,shipping")
            .with("services.gift-wrap", "http://" + own.address());
    Dev dev = Dev.start(settings, Folders.next(), 0, kafkaPort);
    own.run(List.of(StepService.added(own, "gift-wrap", new GiftWrap())));
    own.ready().join();
    return dev;
  }

  private static final class GiftWrap implements Step {
    @Override
    public CompletionStage<Outcome> prepare(Work work, Order order) {
      return new Outcome.Open(Map.of("wrapId", "wrap-1")).now();
    }

    @Override
    public CompletionStage<Outcome> execute(Work work, Order order) {
      return new Outcome.Done(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> lookUp(Work work) {
      return new Outcome.Done(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> compensate(Work work) {
      return new Outcome.Undone(Map.of()).now();
    }
  }
}
