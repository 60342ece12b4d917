package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Label;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Everything between a planned call and the {@link Step} that makes it. All partitions share it.
 */
final class Provider implements AutoCloseable {
  final Step step;
  final Dispatcher dispatcher;
  final OrderDetailsCache details;
  final PromptInbox.Source prompts;
  final EarnedReads earnedReads;

  /** Those of the partitions that this instance has. */
  final Set<ListingReader> listingReaders = ConcurrentHashMap.newKeySet();

  /** How many partitions there are in all. */
  IntSupplier partitions = () -> 1;

  private final OutcomeSanitizer sanitizer;

  Provider(
      String name,
      StepPolicy policy,
      Step step,
      OrderDetailsCache.Archive archive,
      PromptInbox.Source prompts) {
    this.step = step;
    this.sanitizer = new OutcomeSanitizer(policy.ownReferences());
    this.dispatcher = new Dispatcher(name, step.limits());
    this.details = new OrderDetailsCache(archive);
    this.prompts = prompts;
    this.earnedReads = new EarnedReads(step.feed().map(Feed::readsEarnedByAnEffect).orElse(0));
  }

  /** Queues a call that needs the order's details, once they are to hand. */
  void sendForward(ProviderCall call, Work work, @Nullable Label label, int partition) {
    Details.Revision revision =
        label == null ? Details.Revision.asPlaced(work.context().placedAt()) : label.details();
    var unused =
        details
            .get(work.orderId(), partition, revision)
            .thenApply(kept -> label == null ? kept.order() : kept.orderFor(label))
            .whenComplete(
                (order, unavailable) -> {
                  if (unavailable == null) {
                    submit(
                        call,
                        work,
                        () ->
                            call.operation == Operation.PREPARE
                                ? step.prepare(work, order)
                                : step.execute(work, order));
                  } else if (call.claim()) {
                    call.onEnd.accept(Optional.empty());
                  }
                });
  }

  /** Prepares a checkout only if that takes no provider. Any other call ends unsent. */
  void skipIfUnneeded(ProviderCall call, Work work, int partition, Instant now) {
    var unused =
        details
            .get(work.orderId(), partition, Details.Revision.asPlaced(work.context().placedAt()))
            .thenApply(kept -> step.skips(work, kept.order()))
            .exceptionally(unavailable -> false)
            .thenAccept(
                skips -> {
                  if (call.claim()) {
                    CallResult skipped = new CallResult(call.operation, new Outcome.Skipped(), now);
                    call.onEnd.accept(skips ? Optional.of(skipped) : Optional.empty());
                  }
                });
  }

  void send(ProviderCall call, Work work) {
    submit(
        call,
        work,
        () ->
            switch (call.operation) {
              case COMPENSATE -> step.compensate(work);
              case CAPTURE -> step.capture(work);
              case ABANDON -> step.abandon(work);
              case REVIEW -> step.review(work);
              case LOOK_UP -> step.lookUp(work);
              case EXECUTE, PREPARE ->
                  throw new IllegalStateException(call.operation + " needs details");
            });
  }

  private void submit(ProviderCall call, Work work, Supplier<CompletionStage<Outcome>> send) {
    dispatcher.submit(
        call,
        () ->
            (WholeOrdersOnly.appliesTo(step, work)
                    ? WholeOrdersOnly.answer(step, call.operation, work)
                    : send.get())
                .thenApply(outcome -> sanitizer.outcome(work, outcome)));
  }

  Outcome sanitized(Work work, Outcome outcome) {
    return sanitizer.outcome(work, outcome);
  }

  @Override
  public void close() {
    dispatcher.close();
    details.close();
    prompts.close();
  }
}
