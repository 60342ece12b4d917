package dev.roundtrip.runtime.remote.check;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.runtime.remote.KeyState;
import dev.roundtrip.runtime.remote.Report;
import dev.roundtrip.runtime.remote.check.StepTrials.Unanswered;
import dev.roundtrip.runtime.step.OutcomeSanitizer;
import dev.roundtrip.runtime.step.Work;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The promises of docs/steps.md, each tried on a key of its own. An effect cannot be seen from
 * outside, so a second one is known by a reference that changes.
 */
public final class ProtocolCheck {
  private static final int REPEATS_AT_ONCE = 4;
  private static final Set<String> TURNED_AWAY = Set.of("wrong_key", "key_not_permitted");

  /** What became of a promise. */
  public enum Verdict {
    KEPT,
    BROKEN,
    UNPROVED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Finding(String promise, Verdict verdict, @Nullable String detail) {}

  /** Ends the trial of one promise. */
  private static final class NotKept extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Verdict verdict;

    NotKept(Verdict verdict, String detail) {
      super(detail);
      this.verdict = verdict;
    }
  }

  private final StepTrials trials;

  public ProtocolCheck(StepTrials trials) {
    this.trials = trials;
  }

  public List<Finding> check() {
    return List.of(
        trying("A look-up tells the state and changes nothing", this::lookUp),
        trying("A repeated execute acts once", this::repeatedExecute),
        trying("A repeated undo acts once, and is final", this::repeatedUndo),
        trying("An undo before the action bars it", this::undoFirst),
        trying("A lost answer can be recovered", this::lostAnswer),
        trying("A wrong key is turned away", this::wrongKey),
        trying("Codes and references are short ids", this::shortIds));
  }

  private static Finding trying(String promise, Runnable trial) {
    try {
      trial.run();
      return new Finding(promise, Verdict.KEPT, null);
    } catch (NotKept e) {
      return new Finding(promise, e.verdict, e.getMessage());
    } catch (Unanswered e) {
      if (TURNED_AWAY.contains(e.code)) {
        throw new BadInputException("The endpoint turns this key away. Give its own with --key.");
      }
      return new Finding(
          promise,
          e.code.equals("rate_limited") ? Verdict.UNPROVED : Verdict.BROKEN,
          e.getMessage());
    }
  }

  private void lookUp() {
    Work work = trials.begin();
    expect(KeyState.NONE, trials.lookUp(work), "/lookup of a new key");
    expect(KeyState.NONE, trials.lookUp(work), "a second /lookup of a new key");
    same(done(work, trials.execute(work)), trials.lookUp(work), "/lookup after /execute");
  }

  private void repeatedExecute() {
    Work work = trials.begin();
    List<Report> together = trials.executeAtOnce(work, REPEATS_AT_ONCE);
    Report first = done(work, together.get(0));
    together.forEach(
        report -> same(first, trials.settled(work, report), "/execute sent at the same time"));
    same(first, trials.execute(work), "/execute sent again");
    if (first.references().isEmpty()) {
      throw new NotKept(
          Verdict.UNPROVED,
          "Its answer has no references, so a second effect would not show. Return the effect's id.");
    }
  }

  private void repeatedUndo() {
    Work work = trials.begin();
    done(work, trials.execute(work));
    Report undone = trials.settled(work, trials.undo(work));
    if (undone.state() == KeyState.UNDOING) {
      throw new NotKept(Verdict.UNPROVED, "The undo had not finished by the step's deadline.");
    }
    expect(KeyState.UNDONE, undone, "/undo after /execute");
    same(undone, trials.undo(work), "/undo sent again");
    same(undone, trials.execute(work), "/execute after /undo");
    same(undone, trials.lookUp(work), "/lookup after /undo");
  }

  private void undoFirst() {
    Work work = trials.begin();
    expect(KeyState.REFUSED, trials.undo(work), "/undo of a new key");
    expect(KeyState.REFUSED, trials.execute(work), "/execute that came after its /undo");
    expect(KeyState.REFUSED, trials.lookUp(work), "/lookup of the barred key");
  }

  /** The lost call may or may not have been acted on. Either way there must be one effect. */
  private void lostAnswer() {
    Work work = trials.begin();
    trials.executeAndHangUp(work);
    Report found = trials.lookUp(work);
    Report again = done(work, trials.execute(work));
    if (found.state() != KeyState.NONE && found.state() != KeyState.PENDING) {
      same(found, again, "/execute after a lost answer");
    }
    same(again, trials.lookUp(work), "/lookup after a lost answer");
  }

  private void wrongKey() {
    Work work = trials.begin();
    try {
      Report report = trials.executeWithWrongKey(work);
      throw new NotKept(
          Verdict.BROKEN,
          "/execute with a wrong key answered %s. It must answer 401.".formatted(report.state()));
    } catch (Unanswered e) {
      if (!TURNED_AWAY.contains(e.code)) {
        throw new NotKept(
            Verdict.BROKEN,
            "/execute with a wrong key gave %s. It must answer 401.".formatted(e.code));
      }
    }
    expect(KeyState.NONE, trials.lookUp(work), "/lookup of a call that was turned away");
  }

  private void shortIds() {
    if (trials.reports().isEmpty()) {
      throw new NotKept(Verdict.UNPROVED, "There was no answer to read.");
    }
    for (Report report : trials.reports()) {
      if (report.references().size() > OutcomeSanitizer.MAX_REFERENCES) {
        throw new NotKept(
            Verdict.BROKEN,
            "An answer has more than %d references.".formatted(OutcomeSanitizer.MAX_REFERENCES));
      }
      Stream.of(
              Stream.ofNullable(report.code()),
              report.references().keySet().stream(),
              report.references().values().stream())
          .flatMap(Function.identity())
          .filter(text -> !OutcomeSanitizer.passes(text))
          .findFirst()
          .ifPresent(
              text -> {
                throw new NotKept(
                    Verdict.BROKEN,
                    "\"%.200s\" would be left out. Use up to 128 letters, digits, and _ . -"
                        .formatted(text));
              });
    }
  }

  private Report done(Work work, Report executed) {
    Report report = trials.settled(work, executed);
    if (report.state() == KeyState.REFUSED || report.state() == KeyState.PENDING) {
      throw new NotKept(
          Verdict.UNPROVED,
          "The trial order is %s. Give one that is accepted with --order."
              .formatted(report.state()));
    }
    expect(KeyState.DONE, report, "/execute of a new key");
    return report;
  }

  private static void expect(KeyState state, Report report, String call) {
    if (report.state() != state) {
      throw new NotKept(
          Verdict.BROKEN,
          "%s answered %s. It must answer %s.".formatted(call, report.state(), state));
    }
  }

  private static void same(Report first, Report later, String call) {
    expect(first.state(), later, call);
    if (!first.references().equals(later.references())) {
      throw new NotKept(
          Verdict.BROKEN,
          "%s gave the references %s, after %s."
              .formatted(call, later.references(), first.references()));
    }
  }
}
