package dev.roundtrip.runtime.step;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * Lets a step's own routes reach its orders. A request for an order on another instance is passed
 * there, and the route runs again.
 */
public final class StepOrders {
  /**
   * The step's work on an order, as it is committed.
   *
   * @param awaited whether the step still waits for somebody else to have the effect
   */
  public record Found(Work work, boolean awaited) {}

  private final PartitionRouter<StepWorker> router;
  private final ProviderReads reads;
  private final SecretFetcher secrets;

  StepOrders(PartitionRouter<StepWorker> router, ProviderReads reads) {
    this.router = router;
    this.reads = reads;
    this.secrets = new SecretFetcher(reads);
  }

  /**
   * Answers from the order's work, off the partition's thread. It is 404 if the step has not
   * started on the order.
   */
  public CompletionStage<Reply> with(
      Request request, String orderId, Function<Found, CompletionStage<Reply>> answer) {
    return router.await(
        request,
        orderId,
        worker ->
            worker
                .onceCommitted(worker.find(orderId).orElseThrow(StepOrders::notStarted))
                .thenComposeAsync(answer));
  }

  /**
   * The same for the label of a parcel or a return. It is 404 if the step has bought none under
   * that id, and 409 if the label is not ready or is no longer to be used.
   */
  public CompletionStage<Reply> withLabel(
      Request request,
      String orderId,
      String partId,
      Function<Work, CompletionStage<Reply>> answer) {
    return router.await(
        request,
        orderId,
        worker -> worker.onceCommitted(worker.label(orderId, partId)).thenComposeAsync(answer));
  }

  /**
   * Has the step look at the order, if anything can have changed, and answers once that is
   * committed.
   *
   * @param answer gets the work as it was, or nothing if the step has not started on the order
   */
  public CompletionStage<Reply> prompt(
      Request request, String orderId, Function<Optional<Found>, Reply> answer) {
    return router.ask(
        request,
        orderId,
        worker -> {
          Reply reply = answer.apply(worker.find(orderId));
          worker.prompted(orderId);
          return reply;
        });
  }

  /** Asks the provider for the secret of {@link Step#lookUpWithSecret}. It is 503 if none comes. */
  public CompletionStage<String> clientSecret(Work work) {
    return secrets.fetch(work);
  }

  /** Asks the provider for the file of {@link Step#lookUpWithLabel}. */
  public CompletionStage<ProviderReads.Read<byte[]>> label(Work work, LabelFormat format) {
    return reads.read(
        ProviderCall.Priority.AWAITED, (step, file) -> step.lookUpWithLabel(work, format, file));
  }

  /**
   * Does as {@link #prompt} for the order that one of the provider's ids belongs to. It is 503 if
   * the provider does not say.
   */
  public CompletionStage<Reply> promptOwner(
      Request request, String providersId, Function<Optional<Found>, Reply> answer) {
    return reads
        .<String>read(
            ProviderCall.Priority.FORWARD, (step, orderId) -> step.findOrder(providersId, orderId))
        .thenCompose(
            read -> {
              if (read.trouble().isPresent()) {
                throw new Problem(503, "The provider did not say whose this is. Send it again.");
              }
              return read.value()
                  .map(orderId -> prompt(request, orderId, answer))
                  .orElseGet(() -> answer.apply(Optional.empty()).now());
            });
  }

  /** Makes a header, such as a signature, go along when a request is passed to another instance. */
  void passOn(String header) {
    router.alsoPassOn(header);
  }

  public static Problem notStarted() {
    return new Problem(404, "This step has not started on that order.");
  }
}
