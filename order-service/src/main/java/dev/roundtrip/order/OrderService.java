package dev.roundtrip.order;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.order.http.Commands;
import dev.roundtrip.order.http.ListRoutes;
import dev.roundtrip.order.http.OrderMetrics;
import dev.roundtrip.order.http.OrderRoutes;
import dev.roundtrip.order.http.PartRoutes;
import dev.roundtrip.order.http.PaymentOptions;
import dev.roundtrip.order.http.RegistryRoutes;
import dev.roundtrip.order.http.ShippingOptions;
import dev.roundtrip.order.http.StatusRoutes;
import dev.roundtrip.order.http.UpgradeRoutes;
import dev.roundtrip.order.kafka.DetailsAccess;
import dev.roundtrip.order.kafka.Eraser;
import dev.roundtrip.order.kafka.OrderChangeListener;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.tracing.Traces;
import dev.roundtrip.order.webhooks.Webhooks;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StreamsService;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.runtime.step.OrderDetailsReader;
import dev.roundtrip.runtime.step.PromptTopic;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.topics.Kafka;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes orders and commands, and keeps each order's view. */
public final class OrderService extends StreamsService {
  private final Route route;
  private final int maxPending;
  private final PaymentOptions payment;
  private final ShippingOptions shipping;
  private final List<Eraser> erasers;
  private final PromptTopic prompts;
  private final Optional<Webhooks> webhooks;
  private final Optional<Traces> traces;
  private volatile @Nullable DetailsAccess details;

  public OrderService(Host host) {
    super(host, Route.ORDER);
    this.maxPending = host.settings().count("order.max-pending");
    this.payment = PaymentOptions.from(host.settings());
    this.shipping = ShippingOptions.from(host.settings());
    this.erasers = List.of(Eraser.ofDetails(host.kafka()), Eraser.ofChangelog(host.kafka()));
    try {
      this.route = new Route(host.settings().list("order.route"));
    } catch (IllegalArgumentException e) {
      throw new BadInputException("order.route cannot be used: " + e.getMessage() + ".");
    }
    this.webhooks = Webhooks.ifSetUp(host);
    this.prompts = new PromptTopic(host.kafka());
    this.traces = Traces.ifSetUp(host.settings());
  }

  /** What a rebuild needs of it. */
  public static Application application(Kafka kafka) {
    return Application.ofService(Route.ORDER, List.of(OrderWorker.stage(kafka, Route.STANDARD, 0)));
  }

  @Override
  public void start(Api api) {
    Stage<OrderWorker> stage =
        OrderWorker.stage(
            host().kafka(),
            route,
            maxPending,
            Stream.concat(webhooks.stream(), traces.stream()).toArray(OrderChangeListener[]::new));
    webhooks.ifPresent(sender -> sender.startBeside(stage, api));
    PartitionRouter<OrderWorker> router = run(List.of(stage)).routerOf(stage);
    DetailsAccess access = new DetailsAccess(stage, new OrderDetailsReader(host().kafka()));
    details = access;
    Commands commands = new Commands(router, access, host().upgrade(), prompts);
    new OrderRoutes(router, access, commands, maxPending, payment, shipping).addTo(api);
    new PartRoutes(commands, shipping).addTo(api);
    new ListRoutes(router).addTo(api);
    new StatusRoutes(router, route).addTo(api);
    new UpgradeRoutes(host()).addTo(api);
    new RegistryRoutes(host()).addTo(api);
    erasers.forEach(Eraser::start);
    OrderMetrics.addTo(host().metrics(), stage, route);
  }

  @Override
  public Optional<String> notReady() {
    return super.notReady().or(() -> webhooks.flatMap(Webhooks::refusal));
  }

  @Override
  public void close() {
    erasers.forEach(Eraser::close);
    super.close();
    Optional.ofNullable(details).ifPresent(DetailsAccess::close);
    prompts.close();
    webhooks.ifPresent(Webhooks::close);
    traces.ifPresent(Traces::close);
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, OrderService::new);
  }
}
