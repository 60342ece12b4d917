package dev.roundtrip.runtime.step;

import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * A provider's list of what has changed without a call of ours, such as a refund that failed weeks
 * after it was made. It only prompts: the step looks at each order named, and acts on what it sees.
 * One reader follows it for the whole step, every five minutes.
 */
@FunctionalInterface
public interface Feed {
  /**
   * The orders to look at, and where to go on from. Naming an order twice does no harm.
   *
   * @param whole false if one of several lists could not be read, which is shown as trouble
   */
  record Page(List<String> orderIds, String cursor, boolean whole) {
    public Page(List<String> orderIds, String cursor) {
      this(orderIds, cursor, true);
    }
  }

  /**
   * What has changed since the cursor, which is stored between calls. An empty one asks for all
   * that the provider keeps, and so does one that another feed wrote. Where entries can appear
   * late, the pages must overlap.
   */
  CompletionStage<Page> since(String cursor);

  /** How many more reads the provider allows for each effect that has taken place. */
  default int readsEarnedByAnEffect() {
    return 0;
  }
}
