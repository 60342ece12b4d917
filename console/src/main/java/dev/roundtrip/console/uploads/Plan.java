package dev.roundtrip.console.uploads;

import dev.roundtrip.console.remote.Imports;
import dev.roundtrip.console.words.Words;
import java.util.List;
import java.util.stream.Stream;

/** What a file would change, compared with what the services held when it was read. */
public interface Plan {
  /** One thing that a change does to a SKU or a product. The warning may be empty. */
  record Line(String id, String what, String before, String after, String warning) {}

  /**
   * What became of a plan.
   *
   * @param left the ids that were not changed after all
   * @param leftShort the SKUs of which orders now hold more than there is
   */
  record Outcome(long changed, List<String> left, List<String> leftShort) {}

  long added();

  long changed();

  long unchanged();

  /** Roughly how much memory it takes. */
  long bytes();

  /** The weightiest first. */
  Stream<Line> lines(Words words);

  /** Changes only what still is as the plan found it. */
  Outcome carryOut(Imports imports);
}
