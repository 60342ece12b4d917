package dev.roundtrip.system.proof;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.system.proof.Move.Kind;
import java.util.List;

/** A provider's own books on an order that has parts. They never change: each change is a copy. */
interface ProviderBooks {
  Outcome NO_ANSWER = new Outcome.Unknown("timeout");

  /**
   * Something that happens with no call from the step.
   *
   * @param announced whether the provider's feed reports it
   */
  record Happening(Kind kind, String what, ProviderBooks after, boolean announced) {}

  /** Each way in which it can take the call, a request that goes astray included. */
  List<Reply> take(Operation operation, Work work);

  /** What it does by itself, and what comes of the requests that it has had. */
  List<Happening> happenings();

  /** Whether a request has gone astray, and may still land. */
  boolean awaitsStray();
}
