package dev.roundtrip.sandbox.local;

import dev.roundtrip.runtime.step.Feed;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.Optional;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Operation;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** How faults look to a step that calls the sandbox directly. */
abstract class LocalStep implements Step {
  static final int MAX_EVENTS_A_PAGE = 1000;

  private static final Outcome DOWN = new Outcome.Unknown("http_503");
  private static final Outcome UNREADABLE = new Outcome.Unknown("http_400");

  private final Faults faults;

  LocalStep(Faults faults) {
    this.faults = faults;
  }

  final CompletionStage<Outcome> call(
      Operation operation, Supplier<Outcome> effect, Supplier<Outcome> refusal) {
    return faults.call(operation, effect, refusal, () -> DOWN);
  }

  /** A refused lookup says nothing of the work. */
  final CompletionStage<Outcome> look(Supplier<Outcome> answer) {
    return call(Operation.LOOKUP, answer, () -> UNREADABLE);
  }

  final CompletionStage<Outcome> whose(Supplier<Optional<String>> find, Consumer<String> orderId) {
    return look(
        () -> {
          find.get().ifPresent(orderId);
          return new Outcome.Skipped();
        });
  }

  final Optional<Feed> feed(Operation operation, Function<String, Feed.Page> changesSince) {
    return Optional.of(
        cursor ->
            faults.call(
                operation,
                () -> changesSince.apply(cursor),
                LocalStep::unreadable,
                LocalStep::unreadable));
  }

  private static Feed.Page unreadable() {
    throw new IllegalStateException("the sandbox failed, as it was asked to");
  }

  /** Looks before it undoes, as the real adapters do, so that the same faults stop both. */
  static CompletionStage<Outcome> undo(
      CompletionStage<Outcome> looked, Supplier<CompletionStage<Outcome>> undo) {
    return looked.thenCompose(
        found -> {
          if (found instanceof Outcome.Refused || found instanceof Outcome.Open) {
            return new Outcome.Undone(Map.of()).now();
          }
          return found instanceof Outcome.Done ? undo.get() : found.now();
        });
  }

  @Override
  public boolean sandbox() {
    return true;
  }
}
