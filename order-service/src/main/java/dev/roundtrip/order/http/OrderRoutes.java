package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.Erasure;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderEvents;
import dev.roundtrip.api.orders.PaymentRecord;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.order.kafka.DetailsAccess;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.rules.Decision;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Placing, reading and commanding one order. */
public final class OrderRoutes {

  /** How long a dispatch waits for its capture, unless the caller prefers longer. */
  private static final Duration CAPTURE_WAIT = Duration.ofSeconds(5);

  @FunctionalInterface
  private interface Command {
    Decision decide(OrderStory story, String by, Instant now);
  }

  private final PartitionRouter<OrderWorker> router;
  private final DetailsAccess details;
  private final AdmissionControl admission;
  private final PaymentOptions payment;

  public OrderRoutes(
      PartitionRouter<OrderWorker> router,
      DetailsAccess details,
      int maxPending,
      PaymentOptions payment) {
    this.payment = payment;
    this.details = details;
    this.admission = new AdmissionControl(maxPending);
    this.router = router;
  }

  public void addTo(Api api) {
    api.serve(OrderApi.PLACE, Access.ORDER, this::place);
    api.serve(OrderApi.READ, Access.READ, this::read);
    api.serve(OrderApi.EVENTS, Access.READ, this::events);
    api.serve(OrderApi.CANCEL, Access.ASSIST, request -> command(request, OrderRules::cancel));
    api.serve(OrderApi.DISPATCH, Access.OPERATE, this::dispatch);
    api.serve(OrderApi.PAID, Access.ASSIST, this::recordPayment);
    api.serve(OrderApi.RETRY, Access.OPERATE, request -> command(request, OrderRules::retry));
    api.serve(OrderApi.SETTLE, Access.OPERATE, this::settle);
    api.serve(OrderApi.ERASE, Access.OPERATE, this::erase);
    api.serve(OrderApi.ERASE_CUSTOMER, Access.OPERATE, this::eraseCustomer);
  }

  private CompletionStage<Reply> place(Request request) {
    return admission.admit(() -> take(request));
  }

  private CompletionStage<Reply> take(Request request) {
    Order order = OrderForm.accept(request.body(NewOrder.class));
    payment.check(order);
    Duration patience = request.patience();
    return router.await(
        request,
        order.orderId(),
        worker -> {
          OrderWorker.Placed placed =
              worker.place(order, payment.usualCapture(), request.caller().name());
          boolean repeat = placed.repeat();
          return worker
              .await(placed.story(), story -> ended(story) || story.awaitsBuyer(), patience)
              .thenApply(
                  story -> {
                    Reply reply =
                        Reply.json(
                            !patience.isZero() && ended(story) ? 200 : 202, OrderViews.of(story));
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
        new OrderEvents(
            story.timeline().stream()
                .map(entry -> OrderViews.of(story.orderId(), entry.withNoteFrom(kept)))
                .toList()));
  }

  /** A warehouse takes any 2xx as leave to go, so only a dispatch that is accepted gets one. */
  private CompletionStage<Reply> dispatch(Request request) {
    String orderId = request.id("id");
    Duration patience = request.patience();
    return router.await(
        request,
        orderId,
        worker -> {
          OrderStory story =
              worker.command(
                  orderId,
                  (before, now) -> OrderRules.dispatch(before, request.caller().name(), now));
          if (story.status() == Status.DISPATCHED) {
            return viewAtRest(worker, story, patience);
          }
          return worker
              .await(
                  story,
                  later -> !later.captureOpen(),
                  Collections.max(List.of(patience, CAPTURE_WAIT)))
              .thenCompose(
                  later -> {
                    if (later.captureOpen() || request.http().response().closed()) {
                      throw new Problem(
                          503,
                          "The payment is still being captured, so the order is not dispatched. Keep the parcel, and send this again.");
                    }
                    return dispatch(request);
                  });
        });
  }

  private CompletionStage<Reply> recordPayment(Request request) {
    String reference = request.body(PaymentRecord.class).reference();
    String orderId = request.id("id");
    String by = request.caller().name();
    Duration patience = request.patience();
    DetailsAccess.Action<Reply> record =
        (worker, kept) ->
            viewAtRest(worker, worker.recordPayment(orderId, kept, reference, by), patience);
    return router.await(
        request,
        orderId,
        worker ->
            Context.isReference(reference)
                ? record.run(worker, Optional.empty())
                : details.with(worker, orderId, record));
  }

  private CompletionStage<Reply> settle(Request request) {
    Settlement body = request.body(Settlement.class);
    String step = body.step();
    String reference = body.reference();
    String note = requireNonNullElse(body.note(), "");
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
    return !story.recordUnheard() && (!story.open() || !story.stuckSteps().isEmpty());
  }

  private static Reply view(OrderStory story) {
    return Reply.ok(OrderViews.of(story));
  }
}
