package dev.roundtrip.runtime.step;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.steps.ForgottenList;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.steps.UnansweredOrders;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StreamsService;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.runtime.step.rules.Timing;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link Step} as a service: its own Kafka Streams application, and its routes. */
public final class StepService extends StreamsService {
  private static final Logger LOG = LoggerFactory.getLogger(StepService.class);

  private final Provider provider;
  private final Stage<StepWorker> stage;
  private BiConsumer<Api, StepOrders> ownRoutes = (api, orders) -> {};

  /** {@code settings} is the prefix of the step's keys, such as {@code payment}. */
  public StepService(Host host, String name, String settings, StepPolicy policy, Step step) {
    super(host, name);

    this.provider =
        new Provider(
            name,
            policy,
            step,
            new OrderDetailsReader(host.kafka()),
            new PromptTopic(host.kafka()));
    provider.partitions = host.kafka()::prepareTopics;
    this.stage = stage(host.kafka(), name, policy, timing(host.settings(), settings), provider);
  }

  private static Timing timing(Settings settings, String prefix) {
    return new Timing(
        settings.duration(prefix + ".deadline"),
        settings.duration(prefix + ".timeout"),
        settings.duration(prefix + ".overdue"));
  }

  /** Payment or shipping, as a rebuild needs it. */
  public static Application application(Kafka kafka, String name, StepPolicy policy) {
    return application(kafka, name, name, policy);
  }

  /** A step of a shop's own, as a rebuild needs it. */
  public static Application addedApplication(Kafka kafka, String name) {
    return application(kafka, name, "steps." + name, StepPolicy.ADDED_STEP);
  }

  private static Application application(
      Kafka kafka, String name, String settings, StepPolicy policy) {
    RunRules rules = new RunRules(name, policy, timing(kafka.settings(), settings));
    Stage<StepWorker> withoutWorkers =
        stage(
            kafka,
            rules,
            policy,
            partition -> {
              throw new IllegalStateException("a rebuild makes no worker");
            });
    return Application.ofService(name, List.of(withoutWorkers));
  }

  /** A step of a shop's own, which joins the orders whose route names it. */
  public static StepService added(Host host, String name, Step step) {
    if (!name.matches("[a-z][a-z0-9-]{0,39}")
        || name.equals(Route.ORDER)
        || Route.STANDARD.steps().contains(name)) {
      throw new BadInputException(
          "A step cannot be named \"%s\". Use a new name of up to 40 lower-case letters, digits and hyphens."
              .formatted(name));
    }
    return new StepService(host, name, "steps." + name, StepPolicy.ADDED_STEP, step);
  }

  /** Also serves routes of the step's own, such as one for a reviewer. */
  public StepService withRoutes(Consumer<Api> routes) {
    return withOrderRoutes((api, orders) -> routes.accept(api));
  }

  /** The same, for routes that read the step's work on an order, or prompt it to look. */
  public StepService withOrderRoutes(BiConsumer<Api, StepOrders> routes) {
    ownRoutes = routes;
    return this;
  }

  static Stage<StepWorker> stage(
      Kafka kafka, String name, StepPolicy policy, Timing timing, Provider provider) {
    RunRules rules = new RunRules(name, policy, timing);
    Duration hold = kafka.settings().duration("inventory.hold");
    return stage(
        kafka,
        rules,
        policy,
        partition -> new StepWorker(rules, timing, hold, inputsOf(policy), provider, partition));
  }

  private static Stage<StepWorker> stage(
      Kafka kafka,
      RunRules rules,
      StepPolicy policy,
      Function<PartitionContext, StepWorker> worker) {
    List<Topic<Event>> inputs = inputsOf(policy);
    Stage<StepWorker> stage = new Stage<>(kafka, "step", worker);
    inputs.forEach(topic -> stage.reads(topic, StepWorker::hear));
    return stage
        .reads(Topics.ORDER_DETAILS, StepWorker::detailsArrived)
        .writes(Topics.of(rules.step()))
        .writes(Topics.PROMPTS)
        .keepsState()
        .derivedBy(StepDeriver.of(kafka, rules, inputs));
  }

  private static List<Topic<Event>> inputsOf(StepPolicy policy) {
    List<Topic<Event>> inputs =
        new ArrayList<>(List.of(Topics.ORDERS, Topics.envelopesOf(Topics.STEPS)));
    policy.listensTo().forEach(other -> inputs.add(Topics.envelopesOf(Topics.of(other))));
    return inputs;
  }

  @Override
  public void start(Api api) {
    PartitionRouter<StepWorker> router = run(List.of(stage)).routerOf(stage);
    provider.dispatcher.limitTo(router::share);
    host().metrics().onScrape(provider.dispatcher::readings);
    host()
        .metrics()
        .onScrape(
            () -> stage.askLocal(worker -> worker.status(provider.step.sandbox())),
            parts ->
                parts.stream()
                    .reduce(StepStatus::plus)
                    .map(StepService::readings)
                    .orElse(List.of()));
    ownRoutes.accept(
        api, new StepOrders(router, new ProviderReads(provider.step, provider.dispatcher)));
    api.serve(
        StepApi.STATUS.only("step", name()),
        Access.INSPECT,
        request -> status(router, request, worker -> {}));
    api.serve(
        StepApi.PAUSE.only("step", name()),
        Access.OPERATE,
        request -> {
          LOG.warn("{} pauses {}", request.caller().name(), name());
          return status(router, request, worker -> worker.pause(request.caller().name()));
        });
    api.serve(
        StepApi.RESUME.only("step", name()),
        Access.OPERATE,
        request -> {
          LOG.warn("{} resumes {}", request.caller().name(), name());
          return status(router, request, worker -> worker.pause(null));
        });
    api.serve(
        StepApi.FORGOTTEN.only("step", name()),
        Access.INSPECT,
        request ->
            router.gather(
                request,
                ForgottenList.class,
                worker -> worker.forgotten().list(),
                parts -> Reply.ok(parts.stream().reduce(ForgottenList::plus).orElseThrow())));
    api.serve(
        StepApi.SETTLE_FORGOTTEN.only("step", name()),
        Access.OPERATE,
        request -> {
          String orderId = request.id("id");
          return router.ask(
              request,
              orderId,
              worker -> Reply.ok(worker.forgotten().settle(orderId, request.caller().name())));
        });
    api.serve(
        StepApi.UNANSWERED.only("step", name()),
        Access.INSPECT,
        request -> unanswered(router, request));
    api.serve(
        StepApi.PROGRESS.only("step", name()),
        Access.INSPECT,
        request -> {
          String orderId = request.id("id");
          return router.ask(
              request,
              orderId,
              worker -> Reply.ok(worker.statusOf(orderId).orElseThrow(StepOrders::notStarted)));
        });
  }

  private static List<Reading> readings(StepStatus status) {
    return List.of(
        Reading.of("roundtrip_step_paused", status.paused() ? 1 : 0, "step", status.step()),
        Reading.of("roundtrip_step_forgotten", status.forgotten(), "step", status.step()),
        Reading.of("roundtrip_step_open_orders", status.open(), "step", status.step()),
        Reading.of("roundtrip_step_calls_queued", status.callsQueued(), "step", status.step()));
  }

  private CompletionStage<Reply> status(
      PartitionRouter<StepWorker> router, Request request, Consumer<StepWorker> first) {
    return router.gather(
        request,
        StepStatus.class,
        worker -> {
          first.accept(worker);
          return worker.status(provider.step.sandbox());
        },
        parts -> Reply.ok(parts.stream().reduce(StepStatus::plus).orElseThrow()));
  }

  private static CompletionStage<Reply> unanswered(
      PartitionRouter<StepWorker> router, Request request) {
    String after = request.query(Parameter.AFTER).orElse("");
    int limit = request.count(Parameter.LIMIT);
    return router.gather(
        request,
        UnansweredOrders.class,
        // One more than the page holds shows whether another follows.
        worker ->
            UnansweredOrders.firstOf(
                worker.unanswered().map(Progress::orderId).filter(id -> id.compareTo(after) > 0),
                limit + 1),
        parts ->
            Reply.ok(
                UnansweredOrders.firstOf(
                    parts.stream().flatMap(part -> part.items().stream()), limit)));
  }

  @Override
  public Optional<String> notReady() {
    return super.notReady()
        .or(
            () ->
                provider.listingReaders.stream()
                    .flatMap(each -> each.notReady().stream())
                    .findFirst());
  }

  @Override
  public boolean started() {
    return super.notReady().isEmpty()
        && provider.listingReaders.stream()
            .allMatch(each -> each.notReady().isEmpty() || each.trouble().isPresent());
  }

  @Override
  public void close() {
    super.close();
    provider.close();
  }
}
