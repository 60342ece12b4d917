package dev.roundtrip.qa;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.qa.answers.SharedCalls;
import dev.roundtrip.qa.answers.Sharing;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.UsageMeter;
import dev.roundtrip.qa.http.AnalysisRoutes;
import dev.roundtrip.qa.http.AskRoutes;
import dev.roundtrip.qa.http.ChatRoutes;
import dev.roundtrip.qa.http.Owners;
import dev.roundtrip.qa.http.Permits;
import dev.roundtrip.qa.http.PolicyRoutes;
import dev.roundtrip.qa.http.ProductRoutes;
import dev.roundtrip.qa.http.PublicRoutes;
import dev.roundtrip.qa.http.QuickReplyRoutes;
import dev.roundtrip.qa.http.Routes;
import dev.roundtrip.qa.http.UsageRoutes;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.qa.kafka.CostLedger;
import dev.roundtrip.qa.kafka.CountSender;
import dev.roundtrip.qa.kafka.Follower;
import dev.roundtrip.qa.provider.Models;
import dev.roundtrip.qa.provider.ShoppersModel;
import dev.roundtrip.qa.visitors.VisitorLimit;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StreamsApp;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Connects the parts. Kafka holds the catalog and the ledger, but answers go on without it. */
public final class QaService implements Service {
  private static final String NAME = "qa";
  private static final long MEGABYTE = 1024 * 1024;

  private final Host host;
  private final Catalog catalog;
  private final Settings settings;
  private final InstantSource clock;
  private final Duration lifetime;
  private final long cacheBytes;
  private final Models models;
  private final ShoppersModel shoppersModel;
  private final VisitorLimit visitors;
  private final PublicRoutes publicRoutes;
  private volatile @Nullable Running running;

  private record Running(
      StreamsApp ledger,
      Producer<String, byte[]> producer,
      CountSender counts,
      Follower follower,
      CatalogTopic changes) {}

  /** Answers with the server that {@code qa.url}, {@code qa.key} and {@code qa.model} name. */
  public QaService(Host host) {
    this(host, host.settings(), SteadyClock.SYSTEM);
  }

  /** The same, with the {@code qa.*} settings and the clock given apart. */
  public QaService(Host host, Settings settings, InstantSource clock) {
    this.host = host;
    this.catalog = new Catalog(settings.text("qa.model"));
    this.settings = settings;
    this.clock = clock;
    this.models = new Models(host.vertx(), settings);
    this.shoppersModel = new ShoppersModel(models, settings);
    this.lifetime = settings.duration("qa.ttl");
    this.cacheBytes = settings.count("qa.cache-mb") * MEGABYTE;
    this.visitors = new VisitorLimit(settings.count("qa.visitor-calls"), clock);
    this.publicRoutes = new PublicRoutes(settings, catalog);
  }

  /** What a rebuild needs of it. The catalog is read from its topic at every start. */
  public static Application application(Kafka kafka) {
    return new Application(NAME, List.of(CostLedger.stage(kafka)));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void start(Api api) {
    Kafka kafka = host.kafka();
    Stage<CostLedger> stage = CostLedger.stage(kafka);
    StreamsApp ledger = StreamsApp.start(host, name(), List.of(stage));
    // A call waits for its record, and the counts come in batches already.
    Producer<String, byte[]> producer = kafka.writer(Map.of("linger.ms", 0));
    UsageMeter meter = new UsageMeter(clock);
    Spending spending = new Spending();
    CountSender counts = new CountSender(kafka, producer, meter);
    Accounts accounts = new Accounts(host, catalog, spending, meter, counts::flush, clock);
    QuestionAnswerer questions =
        new QuestionAnswerer(
            shoppersModel, catalog, accounts, shared(new QuestionAnswerer.ByPrompt()));
    ChatAnswerer chats = new ChatAnswerer(models, accounts, shared(new ChatAnswerer.ByDigest()));
    Consumer<Predicate<AskedAbout>> forget = questions::forget;
    Follower follower =
        new Follower(
            kafka, producer, catalog, spending, counts.writer(), forget.andThen(chats::forget));
    CatalogTopic changes = new CatalogTopic(kafka, producer, catalog, follower);
    running = new Running(ledger, producer, counts, follower, changes);
    counts.start();
    follower.start();
    host.metrics()
        .onScrape(
            () ->
                List.of(
                    Reading.of(
                        "roundtrip_dead_letters_total",
                        (double) follower.deadLetters(),
                        "group",
                        "qa-catalog")));

    host.metrics().onScrape(() -> follower.caughtUp() ? accounts.readings() : List.of());

    PartitionRouter<CostLedger> router = ledger.routerOf(stage);
    Routes routes = new Routes(api, follower);
    Owners owners = new Owners(router, follower, api.tokens());
    Permits permits = new Permits(visitors, owners);
    AskRoutes asking = new AskRoutes(questions, catalog, changes, owners, permits, host);
    asking.addTo(routes);
    permits.addTo(routes);
    publicRoutes.addTo(routes, asking);
    new ChatRoutes(chats, catalog, owners, host, settings).addTo(routes);
    new ProductRoutes(catalog, changes).addTo(routes);
    new QuickReplyRoutes(catalog, changes).addTo(routes);
    new PolicyRoutes(catalog, changes, accounts::allowance).addTo(routes);
    new UsageRoutes(catalog, router).addTo(routes);
    new AnalysisRoutes(host, catalog).addTo(routes);
  }

  private <R, P, A> SharedCalls<R, P, A> shared(Sharing<R, P, A> sharing) {
    return new SharedCalls<>(sharing, lifetime, cacheBytes, clock);
  }

  /**
   * Once the service is ready: fills the catalog, and says so, if nobody has ever written to it.
   */
  boolean seed(List<Product> products, List<QuickReply> quickReplies, Policy policy) {
    Running parts = requireNonNull(running);
    boolean untouched = parts.follower().version() == 0;
    if (untouched) {
      parts.changes().seed(products, quickReplies, policy).join();
    }
    return untouched;
  }

  /** Answers go on while Kafka is away, but edits and reports do not. */
  @Override
  public Optional<String> notReady() {
    Running parts = running;
    if (parts == null) {
      return Optional.of("starting");
    }
    return parts
        .ledger()
        .notReady()
        .or(parts.follower()::waitingFor)
        .or(() -> Optional.of("reading the catalog").filter(why -> !parts.follower().caughtUp()));
  }

  @Override
  public void close() {
    if (running != null) {
      running.changes().close();
      running.follower().close();
      running.counts().close();
      running.producer().close(Duration.ZERO);
      running.ledger().close();
    }
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, QaService::new);
  }
}
