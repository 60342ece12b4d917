package dev.roundtrip.system.proof;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.Move.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A provider's own books on one order. It keeps {@link dev.roundtrip.runtime.step.Step}'s contract
 * and promises nothing more: a request may go astray, and land at any later time or never.
 *
 * @param attempt the latest attempt at undoing that has landed
 * @param strayEffect a request for the effect, or for its capture, is on its way
 * @param strayUndo the attempt of an undo request that is on its way, or 0
 * @param listed it lists an undo as failed, and the step has not read that yet
 * @param news of a change that it made with no call from the step
 */
record ModelProvider(
    Effect effect, int attempt, boolean strayEffect, int strayUndo, boolean listed, News news) {
  static final ModelProvider UNTOUCHED =
      new ModelProvider(Effect.NONE, 0, false, 0, false, News.NONE);

  /** What becomes of a prompt. */
  enum News {
    NONE,
    ON_ITS_WAY,
    LOST
  }

  enum Effect {
    NONE(new Outcome.Open(Map.of())),
    NOT_NEEDED(new Outcome.Skipped()),
    BARRED(new Outcome.Refused(Failure.REFUSED, "no")),
    UNDER_WAY(new Outcome.Pending(Map.of())),
    AUTHORISED(new Outcome.Authorised(Map.of(), World.LAPSE)),
    CAPTURE_UNDER_WAY(new Outcome.Pending(Map.of())),
    /**
     * An authorisation that the step did not release: it ran out, was cancelled, or refused its
     * capture.
     */
    LAPSED(new Outcome.Refused(Failure.REFUSED, "lapsed")),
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
      return stands() || secured() || this == UNDER_WAY || this == UNDO_PENDING;
    }

    boolean secured() {
      return this == AUTHORISED || this == CAPTURE_UNDER_WAY;
    }
  }

  /** One way in which the books can change. */
  record Change(Kind kind, String what, ModelProvider after) {}

  /** A request that can no longer change anything is forgotten. */
  ModelProvider {
    strayEffect &= effect == Effect.NONE || effect == Effect.AUTHORISED;
    strayUndo = strayUndo > attempt ? strayUndo : 0;
  }

  /** What a request can do on landing. */
  List<Change> take(Operation operation, int undoAttempt, String step, WayToPay checkout) {
    if (operation == Operation.PREPARE) {
      return List.of(
          new Change(Kind.DUE, "ready", this),
          new Change(Kind.MISHAP, "not needed", with(Effect.NOT_NEEDED)),
          new Change(Kind.MISHAP, "refused", with(Effect.BARRED)));
    }
    if (operation == Operation.EXECUTE && effect == Effect.NONE) {
      return List.of(
          new Change(Kind.DUE, "done", with(accepted(checkout))),
          new Change(Kind.MISHAP, "under way", with(Effect.UNDER_WAY)),
          new Change(Kind.MISHAP, "refused", with(Effect.BARRED)));
    }
    if (operation == Operation.CAPTURE && effect == Effect.AUTHORISED) {
      return List.of(
          new Change(Kind.DUE, "captured", with(Effect.STANDS)),
          new Change(Kind.MISHAP, "under way", with(Effect.CAPTURE_UNDER_WAY)),
          new Change(Kind.MISHAP, "refused", with(Effect.LAPSED)));
    }
    if (operation == Operation.ABANDON
        && (effect == Effect.NONE || effect == Effect.AUTHORISED)
        && step.equals(Route.PAYMENT)) {
      return List.of(new Change(Kind.DUE, "barred", with(Effect.BARRED)));
    }
    if (operation == Operation.COMPENSATE && effect == Effect.STANDS && undoAttempt > attempt) {
      ModelProvider tried =
          new ModelProvider(effect, undoAttempt, strayEffect, strayUndo, listed, news);
      return List.of(
          new Change(Kind.DUE, "undone", tried.with(Effect.UNDONE)),
          new Change(Kind.MISHAP, "pending", tried.with(Effect.UNDO_PENDING)),
          new Change(Kind.MISHAP, "refused", tried));
    }
    return List.of(new Change(Kind.DUE, effect.name(), this));
  }

  private static Effect accepted(WayToPay checkout) {
    return checkout.capturesLater() ? Effect.AUTHORISED : Effect.STANDS;
  }

  /** Its answer to a request that has just landed. */
  Outcome answer(Operation operation) {
    return operation == Operation.COMPENSATE && effect == Effect.STANDS
        ? Effect.BARRED.shown
        : effect.shown;
  }

  /** What can happen with no call from the step. Only refunds fail late, only parcels leave. */
  List<Change> unprompted(String step, WayToPay checkout) {
    boolean refunds = step.equals(Route.PAYMENT);
    List<Change> changes = new ArrayList<>();
    if (strayEffect || strayUndo > 0) {
      ModelProvider clear = new ModelProvider(effect, attempt, false, 0, listed, news);
      changes.add(new Change(Kind.DUE, "never gets a request", clear));
      Operation forward = effect == Effect.NONE ? Operation.EXECUTE : Operation.CAPTURE;
      for (Change late :
          clear.take(strayEffect ? forward : Operation.COMPENSATE, strayUndo, step, checkout)) {
        changes.add(new Change(late.kind, "gets a late request: " + late.what, late.after));
      }
    }
    if (effect == Effect.UNDER_WAY && !checkout.byBuyer()) {
      changes.add(new Change(Kind.DUE, "finishes the effect", with(accepted(checkout))));
      changes.add(new Change(Kind.MISHAP, "fails the effect", with(Effect.BARRED)));
    }
    if (effect == Effect.CAPTURE_UNDER_WAY) {
      changes.add(new Change(Kind.DUE, "finishes the capture", with(Effect.STANDS)));
      changes.add(new Change(Kind.MISHAP, "fails the capture", with(Effect.LAPSED)));
    }
    if (effect == Effect.AUTHORISED) {
      changes.add(announced(Kind.MISHAP, "ends the authorisation", Effect.LAPSED));
      changes.add(announced(Kind.MISHAP, "captures in the dashboard", Effect.STANDS));
    }
    if (news == News.ON_ITS_WAY) {
      changes.add(new Change(Kind.MISHAP, "loses the prompt", news(News.LOST)));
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
    if (effect == Effect.STANDS && step.equals(Route.SHIPPING)) {
      changes.add(new Change(Kind.MISHAP, "takes the parcel", with(Effect.GONE)));
    }
    return changes;
  }

  /** What a buyer can do. While one stands at the till, the payment cannot be barred. */
  List<Change> byBuyer(WayToPay checkout) {
    return switch (effect) {
      case NONE ->
          List.of(
              announced(Kind.CHOICE, "takes the buyer's card", accepted(checkout)),
              announced(Kind.MISHAP, "declines the buyer's card", Effect.NONE),
              announced(Kind.MISHAP, "has the payment cancelled in the dashboard", Effect.BARRED),
              new Change(Kind.MISHAP, "has the buyer at the till", with(Effect.UNDER_WAY)));
      case UNDER_WAY ->
          List.of(
              announced(Kind.DUE, "is paid at the till", Effect.STANDS),
              announced(Kind.MISHAP, "sees the buyer leave the till", Effect.NONE));
      default -> List.of();
    };
  }

  private Change announced(Kind kind, String what, Effect next) {
    return new Change(kind, what, with(next).news(News.ON_ITS_WAY));
  }

  ModelProvider astray(Operation operation, int undoAttempt) {
    return new ModelProvider(
        effect,
        attempt,
        strayEffect || operation == (effect == Effect.NONE ? Operation.EXECUTE : Operation.CAPTURE),
        operation == Operation.COMPENSATE ? undoAttempt : strayUndo,
        listed,
        news);
  }

  ModelProvider with(Effect next) {
    return new ModelProvider(next, attempt, strayEffect && next == effect, strayUndo, listed, news);
  }

  ModelProvider listed(boolean is) {
    return new ModelProvider(effect, attempt, strayEffect, strayUndo, is, news);
  }

  ModelProvider news(News next) {
    return new ModelProvider(effect, attempt, strayEffect, strayUndo, listed, next);
  }
}
