package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.order.kafka.DetailsAccess;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.kafka.OrderWorker.Erasure;
import dev.roundtrip.order.rules.Decision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Placing, reading and commanding one order. */
public final class OrderRoutes {
  private static final int MAX_NOTE = 1000;

  record EventView(
      String id,
      @Nullable String causeId,
      String type,
      String step,
      int sequence,
      Instant time,
      Signal signal,
      Standing standing,
      @Nullable String trouble,
      @Nullable String addressedTo,
      @Nullable String by,
      @Nullable String note) {}

  @FunctionalInterface
  private interface Command {
    Decision decide(OrderStory story, String by, Instant now);
  }

  private final PartitionRouter<OrderWorker> router;
  private final DetailsAccess details;
  private final AdmissionControl admission;

  public OrderRoutes(PartitionRouter<OrderWorker> router, DetailsAccess details, int maxPending) {
    this.details = details;
    this.admission = new AdmissionControl(maxPending);
    this.router = router;
  }

  public void addTo(Api api) {
    api.post("/orders", Access.ORDER, this::place);
    api.get("/orders/{id}", Access.READ, this::read);
    api.get("/orders/{id}/events", Access.READ, this::events);
    api.post(
        "/orders/{id}/cancel", Access.OPERATE, request -> command(request, OrderRules::cancel));
    api.post(
        "/orders/{id}/dispatch", Access.OPERATE, request -> command(request, OrderRules::dispatch));
    api.post("/orders/{id}/retry", Access.OPERATE, request -> command(request, OrderRules::retry));
    api.post("/orders/{id}/settle", Access.OPERATE, this::settle);
    api.post("/orders/{id}/erase", Access.OPERATE, this::erase);
    api.post("/customers/{id}/erase", Access.OPERATE, this::eraseCustomer);
  }

  private CompletionStage<Reply> place(Request request) {
    return admission.admit(() -> take(request));
  }

  private CompletionStage<Reply> take(Request request) {
    Order order = OrderForm.read(request.body());
    Duration patience = request.patience();
    return router.await(
        request,
        order.orderId(),
        worker -> {
          OrderWorker.Placed placed = worker.place(order, request.caller().name());
          boolean repeat = placed.repeat();
          return worker
              .await(placed.story(), OrderRoutes::ended, patience)
              .thenApply(
                  story -> {
                    Reply reply =
                        Reply.json(
                            !patience.isZero() && ended(story) ? 200 : 202, OrderView.of(story));
                    return repeat ? reply.with("Idempotent-Replayed", "true") : reply;
                  });
        });
  }

  private CompletionStage<Reply> read(Request request) {
    String orderId = request.id("id");
    Duration patience = request.patience();
    return router.await(
        request,
        orderId,
        worker ->
            worker
                .await(worker.find(orderId), OrderRoutes::ended, patience)
                .thenApply(OrderRoutes::view));
  }

  private CompletionStage<Reply> events(Request request) {
    String orderId = request.id("id");
    return router.await(
        request,
        orderId,
        worker ->
            worker.find(orderId).timeline().stream().anyMatch(TimelineEntry::keepsNote)
                ? details.with(
                    worker, orderId, (later, kept) -> events(later.find(orderId), kept).now())
                : events(worker.find(orderId), Optional.empty()).now());
  }

  private static Reply events(OrderStory story, Optional<Details> kept) {
    return Reply.ok(
        Map.of(
            "events",
            story.timeline().stream()
                .map(entry -> eventView(story.orderId(), entry.withNoteFrom(kept)))
                .toList()));
  }

  private CompletionStage<Reply> settle(Request request) {
    Fields body = request.fields("step", "reference", "note");
    String step = body.id("step");
    String reference = body.id("reference");
    String note = requireNonNullElse(body.optionalText("note", MAX_NOTE), "");
    String orderId = request.id("id");
    String by = request.caller().name();
    Duration patience = request.patience();
    DetailsAccess.Action<Reply> settle =
        (worker, kept) ->
            viewAtRest(worker, worker.settle(orderId, kept, step, reference, note, by), patience);
    return router.await(
        request,
        orderId,
        worker ->
            note.isEmpty()
                ? settle.run(worker, Optional.empty())
                : details.with(worker, orderId, settle));
  }

  private CompletionStage<Reply> erase(Request request) {
    String orderId = request.id("id");
    String by = request.caller().name();
    return router.await(
        request,
        orderId,
        worker ->
            details.with(
                worker, orderId, (later, kept) -> view(later.erase(orderId, kept, by)).now()));
  }

  private static CompletionStage<Reply> viewAtRest(
      OrderWorker worker, OrderStory story, Duration patience) {
    return worker.await(story, OrderRoutes::atRest, patience).thenApply(OrderRoutes::view);
  }

  private CompletionStage<Reply> command(Request request, Command command) {
    String orderId = request.id("id");
    Duration patience = request.patience();
    return router.await(
        request,
        orderId,
        worker -> {
          OrderStory story =
              worker.command(
                  orderId, (before, now) -> command.decide(before, request.caller().name(), now));
          return viewAtRest(worker, story, patience);
        });
  }

  private CompletionStage<Reply> eraseCustomer(Request request) {
    String customer = request.id("id");
    return router.gather(
        request,
        Erasure.class,
        worker -> worker.eraseCustomer(customer, request.caller().name()),
        parts ->
            Reply.ok(
                new Erasure(
                    parts.stream().flatMap(part -> part.erased().stream()).toList(),
                    parts.stream().flatMap(part -> part.kept().stream()).toList())));
  }

  private static boolean ended(OrderStory story) {
    return story.status().ended();
  }

  private static boolean atRest(OrderStory story) {
    return !story.open() || !story.stuckSteps().isEmpty();
  }

  private static Reply view(OrderStory story) {
    return Reply.ok(OrderView.of(story));
  }

  private static EventView eventView(String orderId, TimelineEntry entry) {
    return new EventView(
        Event.id(orderId, entry.step(), entry.sequence()),
        entry.causeSequence() == 0
            ? null
            : Event.id(orderId, entry.causeStep(), entry.causeSequence()),
        entry.type(),
        entry.step(),
        entry.sequence(),
        entry.time(),
        entry.signal(),
        entry.standing(),
        entry.trouble(),
        entry.addressedTo(),
        entry.by(),
        entry.note());
  }
}
