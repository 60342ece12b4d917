package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.Erasure;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderEvents;
import dev.roundtrip.api.orders.PaymentRecord;
import dev.roundtrip.api.orders.Retry;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.order.http.Commands.Command;
import dev.roundtrip.order.kafka.DetailsAccess;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.rules.AttentionRules;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Usual;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Order;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Placing and reading one order, and what an operator does to it. */
public final class OrderRoutes {

  private final PartitionRouter<OrderWorker> router;
  private final DetailsAccess details;
  private final AdmissionControl admission;
  private final Commands commands;
  private final PaymentOptions payment;
  private final ShippingOptions shipping;
  private final Usual usual;

  public OrderRoutes(
      PartitionRouter<OrderWorker> router,
      DetailsAccess details,
      Commands commands,
      int maxPending,
      PaymentOptions payment,
      ShippingOptions shipping) {
    this.commands = commands;
    this.shipping = shipping;
    this.usual = new Usual(payment.usualCapture(), shipping.usualLabelling());
    this.payment = payment;
    this.details = details;
    this.admission = new AdmissionControl(maxPending);
    this.router = router;
  }

  public void addTo(Api api) {
    api.serve(OrderApi.PLACE, Access.ORDER, this::place);
    api.serve(OrderApi.READ, Access.READ, this::read);
    api.serve(OrderApi.EVENTS, Access.READ, this::events);
    api.serve(OrderApi.PAID, Access.ASSIST, this::recordPayment);
    api.serve(OrderApi.RETRY, Access.OPERATE, this::retry);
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
    shipping.check(order);
    commands.requireUpgradeFor(usual.newFeatureOf(order));
    Duration patience = request.patience();
    return router.await(
        request,
        order.orderId(),
        worker -> {
          OrderWorker.Placed placed = worker.place(order, usual, request.caller().name());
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
            worker.find(orderId).events().stream().anyMatch(each -> each.entry().keepsNote())
                ? details.with(
                    worker, orderId, (later, kept) -> events(later.find(orderId), kept).now())
                : events(worker.find(orderId), Optional.empty()).now());
  }

  private static Reply events(OrderStory story, Optional<Details> kept) {
    return Reply.ok(new OrderEvents(OrderViews.eventsOf(story, kept)));
  }

  private CompletionStage<Reply> recordPayment(Request request) {
    String reference = request.body(PaymentRecord.class).reference();
    return commands.run(
        request,
        Command.of(
                (story, kept, by, now) -> OrderRules.recordPayment(story, kept, reference, by, now))
            .named("Recording a payment")
            .revisingIf(!Context.isReference(reference)));
  }

  private CompletionStage<Reply> retry(Request request) {
    String part = request.body(Retry.class).part();
    return commands.run(
        request,
        Command.of((story, kept, by, now) -> AttentionRules.retry(story, part, by, now))
            .namedIf(part != null, "Retrying one part"));
  }

  private CompletionStage<Reply> settle(Request request) {
    Settlement body = request.body(Settlement.class);
    return commands.run(
        request,
        Command.of((story, kept, by, now) -> AttentionRules.settle(story, kept, body, by, now))
            .namedIf(body.part() != null, "Settling one part")
            .revisingIf(!requireNonNullElse(body.note(), "").isEmpty()));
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

  private static Reply view(OrderStory story) {
    return Reply.ok(OrderViews.of(story));
  }
}
