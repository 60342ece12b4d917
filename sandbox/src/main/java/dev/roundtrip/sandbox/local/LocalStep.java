package dev.roundtrip.sandbox.local;

import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.schemas.Failure;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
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
      FaultTarget operation, Supplier<Outcome> effect, Supplier<Outcome> refusal) {
    return faults.call(operation, effect, refusal, () -> DOWN);
  }

  /** A refused lookup says nothing of the work. */
  final CompletionStage<Outcome> look(Supplier<Outcome> answer) {
    return call(FaultTarget.LOOKUP, answer, () -> UNREADABLE);
  }

  final CompletionStage<Outcome> whose(Supplier<Optional<String>> find, Consumer<String> orderId) {
    return look(
        () -> {
          find.get().ifPresent(orderId);
          return new Outcome.Skipped();
        });
  }

  final Optional<Feed> feed(FaultTarget operation, Function<String, Feed.Page> changesSince) {
    return Optional.of(
        cursor ->
            faults.call(
                operation,
                () -> changesSince.apply(cursor),
                LocalStep::unreadable,
                LocalStep::unreadable));
  }

  static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }

  private static Feed.Page unreadable() {
    throw new IllegalStateException("the sandbox failed, as it was asked to");
  }

  @Override
  public boolean handlesParts(Work work) {
    return true;
  }

  @Override
  public boolean sandbox() {
    return true;
  }
}
