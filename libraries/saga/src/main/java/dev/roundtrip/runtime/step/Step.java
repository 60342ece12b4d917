package dev.roundtrip.runtime.step;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.schemas.Order;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * A step's dealings with its provider. Roundtrip supplies the rest: deadlines, retries, recovery
 * after a crash, and undoing in the right order.
 *
 * <p>Every method may be called again for the same {@link Work}, after any delay, and must not
 * block. Any may answer {@link Outcome.Unknown} or {@link Outcome.Blocked}; a failed or late stage
 * counts as unknown.
 */
public interface Step {
  /**
   * Creates whatever {@link #execute} will act on. It must be harmless: it may be done twice, and
   * forgotten. The references that it returns are committed before anything else is called.
   *
   * @return {@code Open}, {@code Skipped} or {@code Refused}
   */
  CompletionStage<Outcome> prepare(Work work, Order order);

  /**
   * Whether the order needs nothing of the provider, so that {@link #prepare} would answer {@code
   * Skipped}. Such an order does not wait for the {@link #listing}.
   */
  default boolean skips(Work work, Order order) {
    return false;
  }

  /**
   * Has the effect, at most once for what was prepared.
   *
   * @return {@code Done}, {@code Pending} or {@code Refused}; a refusal must be final. Payment
   *     answers {@code Authorised} for an order whose terms are to capture at dispatch
   */
  CompletionStage<Outcome> execute(Work work, Order order);

  /**
   * Says where the work stands at the provider, and changes nothing.
   *
   * @return {@code Open}, {@code Pending}, {@code Done} (also after an undo that failed), {@code
   *     Refused}, {@code Undone}, {@code Irreversible} or {@code Authorised}
   */
  CompletionStage<Outcome> lookUp(Work work);

  /**
   * Looks as {@link #lookUp} does, and hands over the secret with which somebody else may have the
   * effect, if there is one. The secret is no part of the outcome, because outcomes are stored.
   */
  default CompletionStage<Outcome> lookUpWithSecret(Work work, Consumer<String> clientSecret) {
    return lookUp(work);
  }

  /** Looks as {@link #lookUp} does, and hands over the file of a label that stands, if it can. */
  default CompletionStage<Outcome> lookUpWithLabel(
      Work work, LabelFormat format, Consumer<byte[]> file) {
    return lookUp(work);
  }

  /**
   * Hands over the order that one of the provider's ids belongs to, if any does.
   *
   * @return {@code Skipped}, once the provider has answered
   */
  default CompletionStage<Outcome> findOrder(String providersId, Consumer<String> orderId) {
    return new Outcome.Skipped().now();
  }

  /**
   * Undoes the effect, at most once for each {@link Work#attempt} and never once it is undone.
   *
   * @return {@code Undone} (also if there was no effect), {@code Pending}, {@code Refused} (this
   *     attempt has failed for good) or {@code Irreversible}
   */
  CompletionStage<Outcome> compensate(Work work);

  /**
   * Bars an effect that has not happened yet, where the provider can, and then answers as {@link
   * #lookUp} does: {@code Refused} once it is barred. Work that stays {@code Open} is looked at
   * again, ever more rarely, for 30 days.
   */
  default CompletionStage<Outcome> abandon(Work work) {
    return lookUp(work);
  }

  /**
   * Takes an effect that was {@code Authorised}, for the amount in the context, and then answers as
   * {@link #lookUp} does: {@code Done}, {@code Pending}, or {@code Refused} if it can never be
   * taken. Only a step that answers {@code Authorised} is asked.
   */
  default CompletionStage<Outcome> capture(Work work) {
    return lookUp(work);
  }

  /**
   * Whether this step can work on the order's parts: refund the amount in the context, or buy and
   * void further labels. A step that cannot is called only for the checkout and for a whole
   * cancellation, and a person does the rest. docs/parts.md says what one that can must do.
   */
  default boolean handlesParts(Work work) {
    return false;
  }

  /**
   * Says what has happened to an effect since it was done, and changes nothing.
   *
   * @return {@code Found} for a payment that was taken or a parcel that has been scanned, and
   *     otherwise what {@link #lookUp} would
   */
  default CompletionStage<Outcome> review(Work work) {
    return lookUp(work);
  }

  /** Whether the provider is a sandbox, where no real money or parcel moves. */
  default boolean sandbox() {
    return false;
  }

  /** How hard the provider may be pressed by one instance. */
  default Limits limits() {
    return Limits.NONE;
  }

  /**
   * The provider's books, if they can be listed. Without them, only {@link Work#key} keeps an order
   * that is sent again after a restore from having its effect twice.
   */
  default Optional<Listing> listing() {
    return Optional.empty();
  }

  /** The provider's list of what has changed without a call of ours, if it has one. */
  default Optional<Feed> feed() {
    return Optional.empty();
  }
}
