package dev.roundtrip.console;

import dev.roundtrip.base.Settings;
import dev.roundtrip.console.audit.AuditPage;
import dev.roundtrip.console.audit.TopicPages;
import dev.roundtrip.console.cost.AnalysisPage;
import dev.roundtrip.console.cost.CostPage;
import dev.roundtrip.console.kafka.AuditRuns;
import dev.roundtrip.console.kafka.KafkaReader;
import dev.roundtrip.console.orders.ActionOutcome;
import dev.roundtrip.console.orders.ActionPage;
import dev.roundtrip.console.orders.AttentionPages;
import dev.roundtrip.console.orders.DoubtPage;
import dev.roundtrip.console.orders.LabelDownload;
import dev.roundtrip.console.orders.OrderListPage;
import dev.roundtrip.console.orders.OrderPage;
import dev.roundtrip.console.overview.OverviewPage;
import dev.roundtrip.console.questions.BudgetPage;
import dev.roundtrip.console.questions.FallbackNotice;
import dev.roundtrip.console.questions.ProductPages;
import dev.roundtrip.console.questions.QuickReplyPage;
import dev.roundtrip.console.remote.Connections;
import dev.roundtrip.console.sandbox.SandboxPage;
import dev.roundtrip.console.stock.StockHistoryPage;
import dev.roundtrip.console.stock.StockPages;
import dev.roundtrip.console.uploads.UploadPages;
import dev.roundtrip.console.warehouse.WarehousePage;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.kafka.KafkaWatch;
import dev.roundtrip.runtime.serve.ServiceMain;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The web pages. They keep no data of their own: each asks the services, with the visitor's own
 * token, or reads Kafka.
 */
public final class ConsoleService implements Service {
  private final Host host;
  private final Settings settings;
  private final Connections connections;
  private final KafkaReader kafka;
  private final AuditRuns audits;
  private final KafkaWatch watch;

  public ConsoleService(Host host) {
    this(host, host.settings());
  }

  private ConsoleService(Host host, Settings settings) {
    this.host = host;
    this.settings = settings;
    this.watch = new KafkaWatch(host.kafka());
    this.connections = new Connections(settings, () -> watch.notReady().isPresent());
    this.kafka = new KafkaReader(settings);
    this.audits = new AuditRuns(settings);
  }

  /** For {@code dev}, where the services and the sandbox share the console's port. */
  public static ConsoleService besideEverything(Host host) {
    String here = "http://" + host.address();
    return new ConsoleService(
        host, host.settings().with("url", here).orElse("services.sandbox", here));
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, ConsoleService::new);
  }

  @Override
  public String name() {
    return "console";
  }

  @Override
  public void start(Api api) {
    Site site =
        new Site(
            host.vertx(),
            api,
            connections,
            Path.of(settings.text("state.dir"), "console"),
            settings.duration("console.refresh"));
    OverviewPage.addTo(site, kafka, settings.list("order.route"));
    OrderListPage.addTo(site);
    DoubtPage.addTo(site);
    OrderPage.addTo(site);
    ActionPage.addTo(site);
    ActionOutcome.addTo(site);
    LabelDownload.addTo(site);
    WarehousePage.addTo(site);
    AttentionPages.addTo(site);
    StockPages.addTo(site);
    StockHistoryPage.addTo(site, kafka);
    QuickReplyPage.addTo(site);
    ProductPages.addTo(site);
    BudgetPage.addTo(site);
    FallbackNotice.addTo(site);
    CostPage.addTo(site);
    AnalysisPage.addTo(site);
    UploadPages.addTo(site);
    AuditPage.addTo(site, audits);
    TopicPages.addTo(site, kafka);
    if (connections.hasSandbox()) {
      SandboxPage.addTo(site, settings.url("services.sandbox"));
    }
    site.finish();
    watch.start();
  }

  /** Without Kafka its pages still open, but only to say so. */
  @Override
  public Optional<String> notReady() {
    return watch.notReady();
  }

  @Override
  public void close() {
    watch.close();
    audits.close();
    kafka.close();
  }
}
