package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsDecision;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Move.Kind;
import dev.roundtrip.system.proof.ProviderBooks.Happening;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step with its provider, for an order and all of its parts. It has one call in flight, for
 * whichever run: payment must, and calls about different labels cannot see each other. It assumes
 * of a request that has gone astray what {@link ModelStep} does.
 */
final class ModelWorker {
  private static final Outcome TURNED_AWAY = new Outcome.Blocked("http_429", Duration.ZERO);

  /** An answer on its way back from the provider. */
  record Flight(int run, CallResult answer) {}

  final String step;
  ProviderBooks books;
  @Nullable Runs state;
  @Nullable Flight flight;
  Instant clock = World.START;

  /** Whether the provider's feed names the order, and the step has yet to read that. */
  boolean news;

  ModelWorker(String step, ProviderBooks books) {
    this.step = step;
    this.books = books;
  }

  ModelWorker copy() {
    ModelWorker copy = new ModelWorker(step, books);
    copy.state = state;
    copy.flight = flight;
    copy.clock = clock;
    copy.news = news;
    return copy;
  }

  void addMoves(Rules rules, List<Move<Life>> moves) {
    if (state == null) {
      return;
    }
    RunRules own = rules.runsOf(step);
    boolean busy = false;
    for (Run run : state.all()) {
      List<Operation> calls =
          Stream.of(0, 1)
              .flatMap(tries -> own.nextCall(state, run, tries).stream())
              .distinct()
              .toList();
      busy |= !calls.isEmpty();
      if (flight == null) {
        calls.forEach(operation -> addCalls(rules, run, operation, moves));
      }
      addTimers(own, run, calls.isEmpty(), moves);
    }
    if (flight != null) {
      Outcome outcome = flight.answer.outcome();
      moves.add(move(DUE, (life, it) -> it.takeAnswer(life, outcome), "hears the answer"));
      moves.add(
          move(
              MISHAP,
              (life, it) -> it.takeAnswer(life, ProviderBooks.NO_ANSWER),
              "hears no answer"));
    }
    if (busy) {
      moves.add(move(MISHAP, (life, it) -> it.crash(life), "crashes"));
    }
    for (Happening each : books.happenings()) {
      moves.add(
          move(
              each.kind(),
              (life, it) -> it.book(each.after(), each.announced()),
              Move.PROVIDER,
              each.what()));
    }
    moves.add(
        move(
            news ? DUE : MISHAP,
            (life, it) -> it.prompt(life),
            news ? "is prompted" : "is prompted with no news"));
  }

  private void addCalls(Rules rules, Run run, Operation operation, List<Move<Life>> moves) {
    List<Reply> replies = books.take(operation, rules.workOf(step, state, run));
    Stream.concat(replies.stream(), Stream.of(new Reply(MISHAP, "turned away", books, TURNED_AWAY)))
        .forEach(
            reply ->
                moves.add(
                    move(
                        reply.kind(),
                        (life, it) -> it.send(run.number(), operation, reply),
                        "calls",
                        operation,
                        "for",
                        nameOf(run),
                        "-",
                        reply.what())));
  }

  private void addTimers(RunRules rules, Run run, boolean rests, List<Move<Life>> moves) {
    // A lost request for a refund lands within three timeouts, or never.
    if (books.awaitsStray() && step.equals(Route.PAYMENT)) {
      return;
    }
    int number = run.number();
    rules
        .dueAt(run)
        // The worker keeps no timer for a part that has no call to make.
        .filter(due -> !rests || number == Run.CHECKOUT)
        .ifPresent(
            due ->
                moves.add(
                    move(
                        rests ? DUE : MISHAP,
                        (life, it) -> it.tick(life, number, due),
                        rests ? Move.RESTS : "runs out of time",
                        "for",
                        nameOf(run))));
    ModelStep.waitsUntil(run.progress())
        .filter(until -> clock.isBefore(until))
        .filter(until -> run.phase() == Phase.IN_DOUBT || !books.awaitsStray())
        .ifPresent(until -> moves.add(move(DUE, (life, it) -> it.clock = until, "waits")));
  }

  private String nameOf(Run run) {
    return run.progress().context().seriesOf(step);
  }

  private void send(int run, Operation operation, Reply reply) {
    books = reply.after();
    flight = new Flight(run, new CallResult(operation, reply.outcome(), clock));
  }

  void book(ProviderBooks after, boolean announced) {
    books = after;
    news |= announced;
  }

  void hear(Life life, Event event) {
    life.rules.runsHear(step, state, event, clock).ifPresent(decision -> commit(life, decision));
  }

  private void takeAnswer(Life life, Outcome outcome) {
    Flight landed = flight;
    flight = null;
    CallResult heard = new CallResult(landed.answer.operation(), outcome, landed.answer.sentAt());
    commit(life, life.rules.runAnswered(step, state, landed.run, heard, clock));
  }

  private void prompt(Life life) {
    news = false;
    commit(life, life.rules.runsPrompted(step, state, clock));
    commit(life, life.rules.runsOf(step).review(state, clock));
  }

  private void crash(Life life) {
    flight = null;
    RunRules rules = life.rules.runsOf(step);
    for (Run run : state.all()) {
      if (rules.nextCall(state, run, 0).isPresent()) {
        commit(life, rules.resume(state, run.number(), clock));
      }
    }
  }

  private void tick(Life life, int run, Instant due) {
    clock = due.isAfter(clock) ? due : clock;
    commit(life, life.rules.runsOf(step).tick(state, run, clock));
  }

  private void commit(Life life, RunsDecision decision) {
    state = decision.runs();
    decision.events().forEach(life::publish);
    // The clock stands still, so a call that this decision has overtaken is made a little older.
    Optional.ofNullable(flight)
        .map(Flight::answer)
        .filter(call -> call.sentAt().equals(clock))
        .map(call -> new CallResult(call.operation(), call.outcome(), clock.minusMillis(1)))
        .ifPresent(older -> flight = new Flight(flight.run, older));
  }

  private Move<Life> move(Kind kind, BiConsumer<Life, ModelWorker> effect, Object... what) {
    String actor = step;
    return new Move<>(kind, actor, life -> effect.accept(life, life.change(actor)), what);
  }
}
