package dev.roundtrip.order.http;

import dev.roundtrip.order.kafka.DetailsAccess;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import dev.roundtrip.runtime.step.PromptTopic;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Part;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries a request's command to its order, and answers with the view once it has had its wait. */
public final class Commands {
  /** How long a dispatch waits for its capture, unless the caller prefers longer. */
  private static final Duration CAPTURE_WAIT = Duration.ofSeconds(5);

  /** A rule, with its request's fields filled in. */
  @FunctionalInterface
  interface Rule {
    /** {@code details} is their latest revision if the command revises them. */
    OrderDecision decide(OrderStory story, Optional<Details> details, String by, Instant now);
  }

  /**
   * What a request asks of an order.
   *
   * @param feature its name, if it has to wait for the upgrade
   * @param revises whether it writes to the order's details
   * @param done when {@code Prefer: wait} has nothing more to wait for
   */
  record Command(Rule rule, @Nullable String feature, boolean revises, Predicate<OrderStory> done) {
    static Command of(Rule rule) {
      return new Command(rule, null, false, OrderStory::atRest);
    }

    Command named(String newFeature) {
      return new Command(rule, newFeature, revises, done);
    }

    Command namedIf(boolean isNew, String newFeature) {
      return isNew ? named(newFeature) : this;
    }

    Command revisingIf(boolean writes) {
      return new Command(rule, feature, writes, done);
    }

    Command until(Predicate<OrderStory> finished) {
      return new Command(rule, feature, revises, finished);
    }
  }

  private final PartitionRouter<OrderWorker> router;
  private final DetailsAccess details;
  private final Upgrade upgrade;
  private final PromptTopic prompts;

  public Commands(
      PartitionRouter<OrderWorker> router,
      DetailsAccess details,
      Upgrade upgrade,
      PromptTopic prompts) {
    this.prompts = prompts;
    this.upgrade = upgrade;
    this.router = router;
    this.details = details;
  }

  CompletionStage<Reply> run(Request request, Command command) {
    requireUpgradeFor(command.feature());
    String orderId = request.id("id");
    Duration patience = request.patience();
    DetailsAccess.Action<Reply> action =
        (worker, kept) -> answer(worker, decide(request, command, worker, kept), command, patience);
    return router.await(
        request,
        orderId,
        worker ->
            command.revises()
                ? details.with(worker, orderId, action)
                : action.run(worker, Optional.empty()));
  }

  /** A warehouse takes any 2xx as leave to go, so only a dispatch that is accepted gets one. */
  CompletionStage<Reply> dispatch(Request request, Command command) {
    requireUpgradeFor(command.feature());
    Duration patience = request.patience();
    return router.await(
        request,
        request.id("id"),
        worker -> {
          OrderStory known = worker.find(request.id("id"));
          Instant placedAt = known.context().placedAt();
          if (known.status() == Status.COMPLETED
              && !worker.clearance().clears(known.orderId(), placedAt)) {
            return worker
                .clearance()
                .await(known.orderId(), placedAt, prompts)
                .thenCompose(cleared -> dispatchIfAwaited(request, command));
          }
          OrderStory story = decide(request, command, worker, Optional.empty());
          if (!story.captureOpen()) {
            return answer(worker, story, command, patience);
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
                    return dispatch(request, command);
                  });
        });
  }

  private CompletionStage<Reply> dispatchIfAwaited(Request request, Command command) {
    if (request.http().response().closed()) {
      throw new Problem(503, "The caller has gone, so the order is not dispatched.");
    }
    return dispatch(request, command);
  }

  /** Comes before forwarding, because an owner of format 1 ignores the fields it does not know. */
  void requireUpgradeFor(@Nullable String feature) {
    if (feature != null) {
      upgrade.require(Part.FORMAT, feature);
    }
  }

  private static OrderStory decide(
      Request request, Command command, OrderWorker worker, Optional<Details> kept) {
    String orderId = request.id("id");
    if (command.revises()) {
      worker.requireRevisable(orderId, kept);
    }
    String by = request.caller().name();
    return worker.command(orderId, (story, now) -> command.rule().decide(story, kept, by, now));
  }

  private static CompletionStage<Reply> answer(
      OrderWorker worker, OrderStory story, Command command, Duration patience) {
    return worker
        .await(story, command.done(), patience)
        .thenApply(later -> Reply.ok(OrderViews.of(later)));
  }
}
