package dev.roundtrip.system.proof;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.system.proof.Move.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A provider's own books on one order. It keeps {@link dev.roundtrip.runtime.step.Step}'s contract
 * and promises nothing more: a request may go astray, and land at any later time or never.
 *
 * @param attempt the latest attempt at undoing that has landed
 * @param strayEffect a request for the effect is on its way
 * @param strayUndo the attempt of an undo request that is on its way, or 0
 * @param listed it lists an undo as failed, and the step has not read that yet
 */
record ModelProvider(
    Effect effect, int attempt, boolean strayEffect, int strayUndo, boolean listed) {
  static final ModelProvider UNTOUCHED = new ModelProvider(Effect.NONE, 0, false, 0, false);

  enum Effect {
    NONE(new Outcome.Open(Map.of())),
    NOT_NEEDED(new Outcome.Skipped()),
    BARRED(new Outcome.Refused(Failure.REFUSED, "no")),
    UNDER_WAY(new Outcome.Pending(Map.of())),
    STANDS(new Outcome.Done(Map.of())),
    GONE(new Outcome.Irreversible(Map.of())),
    UNDO_PENDING(new Outcome.Pending(Map.of())),
    UNDONE(new Outcome.Undone(Map.of()));

    @SuppressWarnings("ImmutableEnumChecker") // Records of empty maps.
    final Outcome shown;

    Effect(Outcome shown) {
      this.shown = shown;
    }

    boolean stands() {
      return this == STANDS || this == GONE;
    }

    boolean toBeUndoneOnFailure() {
      return stands() || this == UNDER_WAY || this == UNDO_PENDING;
    }
  }

  /** One way in which the books can change. */
  record Change(Kind kind, String what, ModelProvider after) {}

  /** A request that can no longer change anything is forgotten. */
  ModelProvider {
    strayEffect &= effect == Effect.NONE;
    strayUndo = strayUndo > attempt ? strayUndo : 0;
  }

  /** What a request can do on landing. */
  List<Change> take(Operation operation, int undoAttempt, boolean canBar) {
    if (operation == Operation.PREPARE) {
      return List.of(
          new Change(Kind.DUE, "ready", this),
          new Change(Kind.MISHAP, "not needed", with(Effect.NOT_NEEDED)),
          new Change(Kind.MISHAP, "refused", with(Effect.BARRED)));
    }
    if (operation == Operation.EXECUTE && effect == Effect.NONE) {
      return List.of(
          new Change(Kind.DUE, "done", with(Effect.STANDS)),
          new Change(Kind.MISHAP, "under way", with(Effect.UNDER_WAY)),
          new Change(Kind.MISHAP, "refused", with(Effect.BARRED)));
    }
    if (operation == Operation.ABANDON && effect == Effect.NONE && canBar) {
      return List.of(new Change(Kind.DUE, "barred", with(Effect.BARRED)));
    }
    if (operation == Operation.COMPENSATE && effect == Effect.STANDS && undoAttempt > attempt) {
      ModelProvider tried = new ModelProvider(effect, undoAttempt, strayEffect, strayUndo, listed);
      return List.of(
          new Change(Kind.DUE, "undone", tried.with(Effect.UNDONE)),
          new Change(Kind.MISHAP, "pending", tried.with(Effect.UNDO_PENDING)),
          new Change(Kind.MISHAP, "refused", tried));
    }
    return List.of(new Change(Kind.DUE, effect.name(), this));
  }

  /** Its answer to a request that has just landed. */
  Outcome answer(Operation operation) {
    return operation == Operation.COMPENSATE && effect == Effect.STANDS
        ? Effect.BARRED.shown
        : effect.shown;
  }

  /** What can happen with no call from the step. Only refunds fail late, only parcels leave. */
  List<Change> unprompted(boolean refunds, boolean parcels) {
    List<Change> changes = new ArrayList<>();
    if (strayEffect || strayUndo > 0) {
      ModelProvider clear = new ModelProvider(effect, attempt, false, 0, listed);
      changes.add(new Change(Kind.DUE, "never gets a request", clear));
      for (Change late :
          clear.take(strayEffect ? Operation.EXECUTE : Operation.COMPENSATE, strayUndo, false)) {
        changes.add(new Change(late.kind, "gets a late request: " + late.what, late.after));
      }
    }
    if (effect == Effect.UNDER_WAY) {
      changes.add(new Change(Kind.DUE, "finishes the effect", with(Effect.STANDS)));
      changes.add(new Change(Kind.MISHAP, "fails the effect", with(Effect.BARRED)));
    }
    if (effect == Effect.UNDO_PENDING) {
      changes.add(new Change(Kind.DUE, "finishes the undo", with(Effect.UNDONE)));
    }
    if (effect == Effect.UNDO_PENDING || (effect == Effect.UNDONE && refunds)) {
      changes.add(new Change(Kind.MISHAP, "fails the undo", with(Effect.STANDS).listed(refunds)));
    }
    if (effect == Effect.UNDONE && refunds && !listed) {
      changes.add(new Change(Kind.MISHAP, "lists some earlier failed refund", listed(true)));
    }
    if (effect == Effect.STANDS && parcels) {
      changes.add(new Change(Kind.MISHAP, "takes the parcel", with(Effect.GONE)));
    }
    return changes;
  }

  ModelProvider astray(Operation operation, int undoAttempt) {
    return new ModelProvider(
        effect,
        attempt,
        strayEffect || operation == Operation.EXECUTE,
        operation == Operation.COMPENSATE ? undoAttempt : strayUndo,
        listed);
  }

  ModelProvider with(Effect next) {
    return new ModelProvider(next, attempt, strayEffect, strayUndo, listed);
  }

  ModelProvider listed(boolean is) {
    return new ModelProvider(effect, attempt, strayEffect, strayUndo, is);
  }
}
