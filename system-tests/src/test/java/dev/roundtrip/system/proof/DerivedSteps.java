package dev.roundtrip.system.proof;

import dev.roundtrip.runtime.step.rules.Account;
import dev.roundtrip.runtime.step.rules.PartRuns;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Run;
import dev.roundtrip.runtime.step.rules.RunRules;
import dev.roundtrip.runtime.step.rules.Runs;
import dev.roundtrip.runtime.step.rules.RunsReplay;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a step derives from an order's events to what it knows live, at any moment. The
 * differences that it lets pass are those that docs/stored.md names as harmless.
 */
final class DerivedSteps {
  private static final Map<Phase, Phase> BEFORE_LOOK =
      Map.of(
          Phase.CHECKING,
          Phase.AWAITING,
          Phase.VERIFYING,
          Phase.SECURED,
          Phase.CAPTURING,
          Phase.SECURED,
          Phase.RECHECKING,
          Phase.UNDONE);

  private DerivedSteps() {}

  static void agree(Life life) {
    for (ModelWorker worker : List.of(life.payment, life.shipping)) {
      agree(life.rules.runsOf(worker.step), life.log, life.mail, worker.state, worker.clock);
    }
  }

  static void agree(World world, String actor) {
    for (ModelStep step : world.modelSteps) {
      if (step.step.equals(actor)) {
        Runs live = step.progress == null ? null : new Runs(step.progress, PartRuns.NONE);
        agree(world.rules.runsOf(actor), world.log, world.mail, live, step.clock);
      }
    }
  }

  private static void agree(
      RunRules rules, Log log, UnreadEvents mail, @Nullable Runs live, Instant now) {
    List<Event> read =
        log.events().stream().filter(event -> !mail.awaits(rules.step(), event)).toList();
    Runs derived = RunsReplay.of(rules, read, now).orElse(null);
    BrokenPromise.unless(
        (live == null) == (derived == null), "only one of two states has the order");
    if (live == null) {
      return;
    }
    if (looksUnrecorded(live, derived) || refundsRaced(live)) {
      BrokenPromise.unless(
          sequences(live).equals(sequences(derived)), "a sequence is derived wrongly");
      return;
    }
    Set<Integer> numbers = new TreeSet<>();
    Stream.of(live, derived)
        .flatMap(runs -> runs.all().stream())
        // A look for facts that has found none yet.
        .filter(run -> run.phase() != Phase.DONE || run.progress().sequence() > 0)
        .forEach(run -> numbers.add(run.number()));
    for (int number : numbers) {
      if (!live.has(number)
          || !derived.has(number)
          || !alike(live.get(number), derived.get(number))) {
        throw differs(live, derived, number);
      }
    }
    if (!money(live).equals(money(derived))) {
      throw differs(live, derived, "the account");
    }
  }

  /** A look that a prompt or a timer began has no event, and other runs may wait for its answer. */
  private static boolean looksUnrecorded(Runs live, Runs derived) {
    return live.all().stream()
        .anyMatch(
            run ->
                derived.has(run.number())
                    && run.phase() != derived.get(run.number()).phase()
                    && derived.get(run.number()).phase() == BEFORE_LOOK.get(run.phase()));
  }

  /** No event says whether an open refund was sized before or after one by hand was found. */
  private static boolean refundsRaced(Runs live) {
    int provider = Part.PROVIDER.number();
    return live.has(provider)
        && live.get(provider).progress().sequence() > 0
        && live.checkout().phase() == Phase.UNDOING;
  }

  private static List<Integer> sequences(Runs runs) {
    return runs.all().stream().map(run -> run.progress().sequence()).filter(n -> n > 0).toList();
  }

  private static BrokenPromise differs(Runs live, Runs derived, Object where) {
    return new BrokenPromise(
        "the derived state differs in %s%n%s%n%s".formatted(where, live, derived));
  }

  private static boolean alike(Run live, Run derived) {
    Progress one = live.progress();
    Progress other = derived.progress();
    boolean mayBeTriedAgain = one.phase() == Phase.STUCK || one.phase() == Phase.RETRYING;
    return leadsTo(other.phase(), one.phase(), derived.progress().undo())
        && one.sequence() == other.sequence()
        && (one.phase() != other.phase() || one.context().amount() == other.context().amount())
        && ((one.phase() == Phase.UNDOING && !one.causeId().equals(other.causeId()))
            // Of two neighbours that gave up, either may have been heard first.
            ? (one.cause() == null) == (other.cause() == null)
            : (Objects.equals(one.cause(), other.cause())
                && one.context()
                    .references()
                    .entrySet()
                    .containsAll(other.context().references().entrySet())))
        && (!mayBeTriedAgain || refusable(one) == refusable(other))
        && Objects.equals(live.label(), derived.label())
        && Objects.equals(live.scan(), derived.scan())
        && Objects.equals(live.trouble(), derived.trouble());
  }

  private static boolean refusable(Progress progress) {
    return progress.undo() != null && progress.undo().refusable();
  }

  /** Whether the derived phase is the live one, or asks the provider once more on its way there. */
  private static boolean leadsTo(Phase derived, Phase live, Progress.@Nullable Undo undo) {
    return derived == live
        || switch (derived) {
          case WATCHING -> live == Phase.CLOSED;
          case RETRYING -> live == Phase.UNDOING;
          case UNDOING ->
              live == Phase.STUCK && undo != null && undo.lateness() == Progress.Lateness.OVERDUE;
          default -> false;
        };
  }

  private static List<Object> money(Runs runs) {
    Account account = runs.parts().account();
    return account == null || account.charged() == 0
        ? List.of()
        : List.of(
            account.charged(),
            account.undoneWhole(),
            account.byHand().stream()
                .filter(refund -> refund.counted() > 0)
                .map(refund -> List.of(refund.id(), refund.counted()))
                .toList(),
            Set.copyOf(account.disputes()),
            Set.copyOf(account.accepted()),
            account.settled());
  }
}
