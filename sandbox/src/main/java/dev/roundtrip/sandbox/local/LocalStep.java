package dev.roundtrip.sandbox.local;

import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.schemas.Failure;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How faults look to a step that calls the sandbox directly. */
abstract class LocalStep implements Step {
  static final int MAX_EVENTS_A_PAGE = 1000;

  private static final String CHANGES = "changes ";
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
    return Optional.of(cursor -> read(operation, () -> changesSince.apply(cursor)));
  }

  /**
   * The books' effects and then each kind of change. Ids rise with time, so a position is the last
   * id read. Each function gives what is older than an id, newest first.
   */
  final Optional<Listing> listing(
      FaultTarget operation,
      Function<String, Stream<Listing.Effect>> effects,
      List<Function<String, Stream<Listing.Change>>> changes) {
    return Optional.of(
        (from, position) ->
            read(
                operation,
                () -> {
                  if (!position.startsWith(CHANGES)) {
                    List<Listing.Effect> some =
                        pageOf(effects.apply(position), Listing.Effect::id, from);
                    return new Listing.Page(
                        some,
                        List.of(),
                        some.size() < MAX_EVENTS_A_PAGE
                            ? CHANGES + "0 "
                            : some.get(some.size() - 1).id());
                  }
                  String[] words = position.substring(CHANGES.length()).split(" ", 2);
                  int kind = Integer.parseInt(words[0]);
                  String nextKind = kind + 1 < changes.size() ? CHANGES + (kind + 1) + " " : null;
                  List<Listing.Change> some =
                      pageOf(changes.get(kind).apply(words[1]), Listing.Change::id, from);
                  return new Listing.Page(
                      List.of(),
                      some,
                      some.size() < MAX_EVENTS_A_PAGE
                          ? nextKind
                          : CHANGES + kind + " " + some.get(some.size() - 1).id());
                }));
  }

  private static <T> List<T> pageOf(Stream<T> newestFirst, Function<T, String> id, Instant from) {
    return newestFirst
        .takeWhile(each -> Books.timeOf(id.apply(each)) >= from.toEpochMilli())
        .limit(MAX_EVENTS_A_PAGE)
        .toList();
  }

  static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }

  private <T> CompletionStage<T> read(FaultTarget operation, Supplier<T> page) {
    Supplier<T> failure =
        () -> {
          throw new IllegalStateException("http_503");
        };
    return faults.call(operation, page, failure, failure);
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
