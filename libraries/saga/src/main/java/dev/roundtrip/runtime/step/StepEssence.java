package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.step.rules.Account;
import dev.roundtrip.runtime.step.rules.PartRuns;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.runtime.step.rules.Run;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What must be equal of a step's live state and the derived one. No event says when a provider was
 * last asked, so a derived step may ask once more, and its timers and cursors differ.
 */
final class StepEssence {
  private record Standing(Phase phase, int sequence, boolean unwinding) {}

  private record Parts(Map<Integer, Standing> runs, List<Object> money) {}

  private StepEssence() {}

  static <D extends Deriver> Derivation<D> comparedIn(Derivation<D> derivation) {
    return derivation
        .comparing(RunStore.PROGRESS_TABLE, StepEssence::of)
        .comparing(RunStore.PARTS_TABLE, StepEssence::of)
        .ignoring("open", "timer", "cursor", "deferred-review");
  }

  private static Standing of(Progress progress) {
    Phase phase =
        switch (progress.phase()) {
          case CHECKING -> Phase.AWAITING;
          case VERIFYING, CAPTURING -> Phase.SECURED;
          case RECHECKING -> Phase.UNDONE;
          case WATCHING -> Phase.CLOSED;
          case RETRYING, STUCK -> Phase.UNDOING;
          default -> progress.phase();
        };
    return new Standing(phase, progress.sequence(), progress.cause() != null);
  }

  private static @Nullable Parts of(PartRuns parts) {
    Map<Integer, Standing> runs =
        parts.runs().stream()
            // A look for facts that has found none has no event.
            .filter(run -> run.progress().sequence() > 0)
            .collect(Collectors.toMap(Run::number, run -> of(run.progress())));
    Account account = parts.account();
    return runs.isEmpty()
        ? null
        : new Parts(
            runs,
            account == null || account.charged() == 0
                ? List.of()
                : List.of(account.charged(), account.undoneWhole(), account.settled()));
  }
}
