package dev.roundtrip.system.proof;

import java.util.List;
import java.util.function.Consumer;

/**
 * One atomic thing that can happen next. Reading, deciding and publishing is one move, as it is one
 * Kafka transaction.
 *
 * @param <W> the world that it changes
 * @param actor a service; a step's provider counts as the step
 * @param what words for a trace, joined only when one is printed
 */
record Move<W>(Kind kind, String actor, Consumer<W> effect, List<Object> what) {
  /** The first word of what a provider does unprompted. */
  static final String PROVIDER = "provider";

  /** A step sleeps until its time: the buyer's is up, or an authorisation is about to lapse. */
  static final String RESTS = "rests until its time";

  enum Kind {
    /** Happens sooner or later. An order must come to rest by these alone. */
    DUE,
    /** May happen, or never. */
    CHOICE,
    /** A fault, a timer that beats the work, or a person's repair. The search counts these. */
    MISHAP
  }

  Move(Kind kind, String actor, Consumer<W> effect, Object... what) {
    this(kind, actor, effect, List.of(what));
  }

  /** Whether it takes far longer than a service's own work. */
  boolean slow() {
    return what.get(0).equals(PROVIDER) || what.get(0).equals(RESTS);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(actor);
    for (Object word : what) {
      text.append(' ').append(word);
    }
    return text.toString();
  }
}
