package dev.roundtrip.system.proof;

import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.system.proof.Move.Kind;

/** One way in which a provider can take a call: its books afterwards, and its answer. */
record Reply(Kind kind, String what, ProviderBooks after, Outcome outcome) {}
